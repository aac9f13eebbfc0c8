"""An Excel workbook with live formulas, and with Solver's dialogue filled in."""

import io
from typing import Any

from prosolve.errors import InputError
from prosolve.lp.explaining.relaxation import closed_rows
from prosolve.lp.number import ZERO
from prosolve.lp.phrasing import phrase
from prosolve.lp.program import Kind, Program
from prosolve.lp.report import KIND_WORDS
from prosolve.lp.result import Result

_SHEET = "Model"
_VALUES, _OBJECTIVE, _FIRST_CONSTRAINT = 3, 6, 9
_RELATIONS = {"<=": 1, "=": 2, ">=": 3, Kind.INTEGER: 4, Kind.BINARY: 5}
_MOST_CELLS = 1_000_000


class _Formula(str):
    """Any other string is written as text, whatever it starts with."""


def as_workbook(result: Result) -> bytes:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font, PatternFill
    from openpyxl.workbook.defined_name import DefinedName

    program = result.solved_program()
    width = len(program.variables)
    if (cells := width * len(program.rows)) > _MOST_CELLS:
        raise InputError(f"the sheet would have {cells:,} cells, and the limit is {_MOST_CELLS:,}")
    book = openpyxl.Workbook()
    sheet: Any = book.active
    sheet.title = _SHEET
    for number, row in enumerate(_rows(result, program), 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column)
            cell.value = ILLEGAL_CHARACTERS_RE.sub("", value) if type(value) is str else value
            if type(value) is str:
                cell.data_type, cell.quotePrefix = "s", True
            cell.font = Font(bold=number in (_VALUES - 1, _OBJECTIVE - 1, _FIRST_CONSTRAINT - 1))
            is_changed = number == _VALUES and 1 < column <= width + 1
            if is_changed or (number, column) == (_OBJECTIVE, width + 2):
                cell.fill = PatternFill("solid", fgColor="FFF2CC" if is_changed else "DDEBF7")
            sheet.column_dimensions[cell.column_letter].width = 16
    for name, value in _solver_settings(program).items():
        sheet.defined_names.add(DefinedName(f"solver_{name}", attr_text=str(value), hidden=True))
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _cell(row: int, column: int) -> str:
    from openpyxl.utils import get_column_letter

    return f"${get_column_letter(column)}${row}"


def _rows(result: Result, program: Program) -> list[list[Any]]:
    names, goal = [variable.name for variable in program.variables], program.objective
    last = len(names) + 1

    def total(row: int) -> str:
        values, rates = (f"{_cell(own, 2)}:{_cell(own, last)}" for own in (_VALUES, row))
        return f"=SUMPRODUCT({values},{rates})"

    kinds = (KIND_WORDS[v.kind] + ", any sign" * v.free for v in program.variables)
    rows: list[list[Any]] = [
        ["Change any number, then choose Data > Solver > Solve. Solver sets the yellow cells."],
        ["Variable", *names],
        ["Value", *(result.values.get(name, 0) for name in names)],
        ["Kind", *kinds],
        ["Objective", *[None] * len(names), "Total", None, "Constant"],
        [
            goal.direction,
            *(float(goal.terms.get(name, ZERO).value) for name in names),
            _Formula(f"{total(_OBJECTIVE)}+{_cell(_OBJECTIVE, last + 3)}"),
            None,
            float(goal.constant.value),
        ],
        [],
        ["Constraint", *[None] * len(names), "Total", None, "Limit", "Slack", "From the text"],
    ]
    for number, row in enumerate(closed_rows(program), _FIRST_CONSTRAINT):
        sides = _cell(number, last + 3), _cell(number, last + 1)
        slack = "-".join(sides[:: -1 if row.operator == ">=" else 1])
        rows.append(
            [
                row.label,
                *(float(row.terms.get(name, ZERO).value) for name in names),
                _Formula(total(number)),
                row.operator,
                float(row.limit.value),
                _Formula(f"=ROUND({slack},9)"),
                phrase(result.text, row.span) or None,
            ]
        )
    return rows


def _solver_settings(program: Program) -> dict[str, object]:
    """Solver keeps its model in hidden names of the sheet."""
    last = len(program.variables) + 1

    def at(row: int, column: int) -> str:
        return f"{_SHEET}!{_cell(row, column)}"

    rules: list[tuple[str, int, object]] = [
        (at(number, last + 1), _RELATIONS[row.operator], at(number, last + 3))
        for number, row in enumerate(closed_rows(program), _FIRST_CONSTRAINT)
    ]
    any_free = any(variable.free for variable in program.variables)
    for column, variable in enumerate(program.variables, 2):
        if variable.kind is not Kind.CONTINUOUS:
            rules.append((at(_VALUES, column), _RELATIONS[variable.kind], f'"{variable.kind}"'))
        if any_free and not variable.free:
            rules.append((at(_VALUES, column), _RELATIONS[">="], 0))
    settings: dict[str, object] = {
        "opt": at(_OBJECTIVE, last + 1),
        "typ": 1 if program.objective.direction == "maximize" else 2,
        "adj": f"{at(_VALUES, 2)}:{_cell(_VALUES, last)}",
        "eng": 2,  # Simplex LP.
        "neg": 2 if any_free else 1,
        "tol": 0,  # By default it stops within 1% of a whole optimum.
        "num": len(rules),
        "val": 0,
        "ver": 3,
    }
    for number, rule in enumerate(rules, 1):
        settings |= zip((f"lhs{number}", f"rel{number}", f"rhs{number}"), rule, strict=True)
    return settings
