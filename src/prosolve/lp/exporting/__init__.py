"""A result's program in the formats of other tools."""

from collections.abc import Callable

from prosolve.errors import InputError
from prosolve.lp.exporting.latex import as_latex
from prosolve.lp.exporting.model_files import as_lp, as_mps
from prosolve.lp.exporting.pulp_script import as_pulp
from prosolve.lp.exporting.workbook import as_workbook
from prosolve.lp.result import Result

FORMATS: dict[str, Callable[[Result], str | bytes]] = {
    "lp": as_lp,
    "mps": as_mps,
    "tex": as_latex,
    "py": as_pulp,
    "xlsx": as_workbook,
}


def exported(result: Result, extension: str) -> bytes:
    if extension not in FORMATS:
        raise InputError(f"a program is exported as .{', .'.join(FORMATS)}, not as '.{extension}'")
    content = FORMATS[extension](result)
    return content.encode() if isinstance(content, str) else content
