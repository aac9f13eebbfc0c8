"""A result as a picture: its feasible region, or with more variables, the use of each limit."""

import io

from prosolve.errors import InputError
from prosolve.extras import require
from prosolve.lp.explaining.corners import MOST_ROWS
from prosolve.lp.result import Result

FORMATS = ("svg", "png")


def picture(result: Result, extension: str) -> bytes:
    if extension not in FORMATS:
        raise InputError(f"a plot is saved as .svg or .png, not as '.{extension}'")
    program = result.solved_program()
    if (count := len(program.constraints)) > MOST_ROWS:
        raise InputError(f"a plot shows up to {MOST_ROWS} constraints, and this has {count}")
    require("plot", "a plot")
    from prosolve.lp.plotting.drawing import draw_region, draw_uses
    from prosolve.lp.plotting.region import region_of

    if len(program.variables) == 2:
        figure = draw_region(region_of(result), result)
    elif result.values and program.constraints:
        figure = draw_uses(result)
    else:
        raise InputError("without two variables, a plot needs an optimum and a constraint")
    saved = io.BytesIO()
    metadata = {"Date": None, "Creator": None} if extension == "svg" else None
    figure.savefig(saved, format=extension, dpi=120, metadata=metadata)
    return saved.getvalue()
