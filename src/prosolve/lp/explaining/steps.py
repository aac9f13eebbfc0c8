"""A solution worked by hand: the table of corner points, and the simplex tableaux."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from prosolve.errors import InputError
from prosolve.lp.explaining.corners import MOST_ROWS, Point, corners, half_planes
from prosolve.lp.explaining.relaxation import is_continuous, relaxed
from prosolve.lp.explaining.simplex import SimplexRun, Tableau, simplex
from prosolve.lp.number import ZERO, format_exact
from prosolve.lp.phrasing import columns, format_value, wrap
from prosolve.lp.program import Program
from prosolve.lp.result import Result
from prosolve.lp.solver import Status

MOST_IN_TABLEAU = 12


@dataclass(frozen=True, slots=True)
class Corner:
    point: Point
    lines: tuple[str, ...]
    objective: Fraction


@dataclass(frozen=True, slots=True)
class Steps:
    result: Result = field(repr=False)
    from_relaxation: bool
    corners: tuple[Corner, ...]
    simplex: SimplexRun | None

    def __str__(self) -> str:
        program = self.result.solved_program()
        sections = [_relaxation(self.result)] if self.from_relaxation else []
        sections += [_corner_table(self, program)] if self.corners else []
        if self.simplex:
            sections.append(_introduction(self.simplex, program))
            sections += (_tableau(n, own) for n, own in enumerate(self.simplex.tableaux, 1))
            sections.append(_conclusion(self.simplex))
        return "\n\n".join(map("\n".join, sections))

    def to_json(self) -> dict[str, Any]:
        return {
            "from_relaxation": self.from_relaxation,
            "corners": [
                {"point": list(map(str, c.point)), "lines": c.lines, "objective": str(c.objective)}
                for c in self.corners
            ],
            "tableaux": [
                {
                    "phase": tableau.phase,
                    "columns": tableau.columns,
                    "basis": [tableau.columns[at] for at in tableau.basis],
                    "rows": [list(map(str, row)) for row in tableau.rows],
                    "pivot": tableau.pivot,
                }
                for tableau in (self.simplex.tableaux if self.simplex else ())
            ],
        }


def work_steps(result: Result) -> Steps:
    program = result.solved_program()
    loose = relaxed(program)
    width, height = len(loose.variables), len(loose.constraints)
    has_corners, is_small = (
        width == 2 and height <= MOST_ROWS,
        max(width, height) <= MOST_IN_TABLEAU,
    )
    if not has_corners and not is_small:
        raise InputError(
            f"steps are shown for up to {MOST_IN_TABLEAU} variables and {MOST_IN_TABLEAU} "
            f"constraints, and this program has {width} and {height}"
        )
    found = tuple(_corners(loose)) if has_corners else ()
    return Steps(result, not is_continuous(program), found, simplex(loose) if is_small else None)


def _corners(program: Program) -> Iterator[Corner]:
    planes, goal = half_planes(program), program.objective
    a, b = (goal.terms.get(variable.name, ZERO).value for variable in program.variables)
    for x, y in corners(planes):
        lines = dict.fromkeys(plane.label for plane in planes if plane.room((x, y)) == 0)
        yield Corner((x, y), tuple(lines), a * x + b * y + goal.constant.value)


def _relaxation(result: Result) -> Iterator[str]:
    outcome = result.status if result.objective is None else format_value(result.objective)
    yield wrap(
        "These steps solve the relaxation, which allows fractions. With whole amounts, the result "
        f"is {outcome}."
    )


def _corner_table(steps: Steps, program: Program) -> Iterator[str]:
    choose = max if program.objective.direction == "maximize" else min
    best = choose(corner.objective for corner in steps.corners)
    is_bounded = (steps.simplex or steps.result).status is Status.OPTIMAL
    rows = [[*(variable.name for variable in program.variables), "objective", "on", ""]]
    rows += (
        [
            *map(format_exact, (*corner.point, corner.objective)),
            ", ".join(corner.lines),
            "best" if is_bounded and corner.objective == best else "",
        ]
        for corner in steps.corners
    )
    yield "Corner points"
    yield from columns(rows)


def _introduction(run: SimplexRun, program: Program) -> Iterator[str]:
    yield "Simplex method"
    yield wrap("s_ is a constraint's slack or surplus. The pivot is in brackets.", 2)
    if run.tableaux[0].phase == 1:
        yield wrap("Phase 1 drives the artificial variables, a_, to zero.", 2)
    if program.objective.direction == "minimize":
        yield wrap("z is the objective negated, so that it is maximised.", 2)
    if program.objective.constant.value:
        yield wrap(f"The objective's constant, {program.objective.constant}, is added last.", 2)


def _tableau(number: int, tableau: Tableau) -> Iterator[str]:
    title = f"Tableau {number}" + (", phase 1" if tableau.phase == 1 else "")
    names = [*(tableau.columns[at] for at in tableau.basis), "z" if tableau.phase == 2 else "w"]
    cells = [list(map(str, row)) for row in tableau.rows]
    if tableau.pivot:
        row, column = tableau.pivot
        title += f": {tableau.columns[column]} enters and {names[row]} leaves"
        cells[row][column] = f"[{cells[row][column]}]"
    yield title
    body = ([name, *row] for name, row in zip(names, cells, strict=True))
    yield from columns([["basis", *tableau.columns, "value"], *body])


def _conclusion(run: SimplexRun) -> Iterator[str]:
    if run.objective is not None:
        yield f"Nothing in the z row is negative, so the optimum is {format_exact(run.objective)}."
    elif run.status is Status.INFEASIBLE:
        yield "The artificial variables cannot all reach zero, so there is no solution."
    else:
        yield "A column that improves z has no positive entry, so the objective has no limit."
