"""What solving other programs tells: other optima, a conflict, or a direction without end."""

import itertools
import math
import random
import time
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from prosolve.lp.explaining.relaxation import relaxed, total
from prosolve.lp.number import ONE, ZERO, Number
from prosolve.lp.phrasing import is_zero
from prosolve.lp.program import Constraint, Direction, Objective, Program
from prosolve.lp.solver import Status, solve_program

_SECONDS = 5.0
_MOST_SMALLER_SETS = 500
_DIRECTIONS: tuple[Direction, ...] = ("maximize", "minimize")


def other_optimum(
    program: Program, values: dict[str, float]
) -> tuple[bool | None, dict[str, float] | None]:
    """Whether this is the only optimum (None if time ran out), and another if there is one.

    Unless the optima are one point, a sum with random weights is not the same all over them.
    """
    goal, rng = program.objective, random.Random(0)
    best = total(goal.terms, values)
    weights = {name: Number(Fraction(1 + rng.random())) for name in values}
    here = total(weights, values)
    reach = 10 * (sum(map(abs, values.values())) + 10)
    as_good = Constraint("best", goal.terms, "=", Number(Fraction(best)))
    is_settled = True
    for direction, side in zip(_DIRECTIONS, (1, -1), strict=True):
        search = Program(
            program.variables, Objective(direction, weights), (*program.constraints, as_good)
        )
        found = solve_program(search, _SECONDS)
        if goes_on := found.status is Status.UNBOUNDED:
            end = Number(Fraction(here + side * reach))
            stop = Constraint("stop", weights, "<=" if side > 0 else ">=", end)
            found = solve_program(
                replace(search, constraints=(*search.constraints, stop)), _SECONDS
            )
        is_settled &= found.status is Status.OPTIMAL
        moved = (
            not math.isclose(value, values[name], rel_tol=1e-5, abs_tol=1e-5)
            for name, value in found.values.items()
        )
        if any(moved) and is_zero(total(goal.terms, found.values) - best, best):
            return False, found.values
        if goes_on:
            return False, None
    return True if is_settled else None, None


def conflict(program: Program) -> tuple[list[Constraint], bool]:
    """Constraints that cannot all hold, and whether no smaller such set exists."""
    deadline = time.monotonic() + _SECONDS

    def clash(rows: Sequence[Constraint]) -> bool:
        seconds = deadline - time.monotonic()
        part = Program(program.variables, Objective("minimize", {}), tuple(rows))
        return seconds > 0 and solve_program(part, seconds).status is Status.INFEASIBLE

    rows = list(program.constraints)
    for row in program.constraints:
        if clash(rest := [other for other in rows if other is not row]):
            rows = rest
    # None of these can be spared, but a smaller conflict may lie among the others.
    smaller = (
        some
        for size in range(1, len(rows))
        for some in itertools.combinations(program.constraints, size)
    )
    if found := next(filter(clash, itertools.islice(smaller, _MOST_SMALLER_SETS)), None):
        return list(found), True
    return rows, time.monotonic() < deadline and next(smaller, None) is None


def endless_direction(program: Program) -> dict[str, float]:
    """A step that can be taken again and again, and improves the objective each time."""
    loose = relaxed(program)
    rows = [replace(row, limit=ZERO) for row in loose.constraints]
    for variable in loose.variables:
        rows.append(Constraint("most", {variable.name: ONE}, "<=", ONE))
        rows.append(Constraint("least", {variable.name: ONE}, ">=", -ONE))
    step = solve_program(replace(loose, constraints=tuple(rows))).values
    moving = {name: size for name, size in step.items() if not is_zero(size)}
    smallest = min(map(abs, moving.values()), default=1)
    return {name: size / smallest for name, size in moving.items()}
