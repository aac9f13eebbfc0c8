"""The two-phase simplex method as it is taught, in exact fractions."""

from dataclasses import dataclass, replace
from fractions import Fraction

from prosolve.lp.number import ZERO
from prosolve.lp.program import Program
from prosolve.lp.solver import Status

_Row = tuple[Fraction, ...]


@dataclass(frozen=True, slots=True)
class Tableau:
    """Of a maximisation. Each row ends in its value, and the last row is the objective's."""

    phase: int
    columns: tuple[str, ...]
    basis: tuple[int, ...]
    rows: tuple[_Row, ...]
    pivot: tuple[int, int] | None = None
    """The row and column that the next tableau turns on."""

    def pivoted(self, row: int, column: int) -> "Tableau":
        unit = tuple(value / self.rows[row][column] for value in self.rows[row])
        rows = (
            unit if at == row else _less(own, unit, own[column]) for at, own in enumerate(self.rows)
        )
        basis = (*self.basis[:row], column, *self.basis[row + 1 :])
        return Tableau(self.phase, self.columns, basis, tuple(rows))


@dataclass(frozen=True, slots=True)
class SimplexRun:
    status: Status
    tableaux: tuple[Tableau, ...]
    objective: Fraction | None = None


def simplex(program: Program) -> SimplexRun:
    """Of a continuous program with no strict row."""
    # A variable of any sign is the difference of two that are never negative.
    parts = [
        (v.name + suffix, v.name, sign)
        for v in program.variables
        for suffix, sign in ((("+", 1), ("-", -1)) if v.free else (("", 1),))
    ]
    tableau, real = _first_tableau(program, parts)
    shown: list[Tableau] = []
    if real < len(tableau.columns):
        penalties = [Fraction(-(at >= real)) for at in range(len(tableau.columns))]
        tableau, _ = _optimise(_with_objective(tableau, penalties), shown)
        if tableau.rows[-1][-1] < 0:
            return SimplexRun(Status.INFEASIBLE, (*shown, tableau))
        tableau = _without_artificials(tableau, real, shown)
    goal = program.objective
    side = 1 if goal.direction == "maximize" else -1
    gains = [side * sign * goal.terms.get(name, ZERO).value for _, name, sign in parts]
    gains += [Fraction(0)] * (real - len(gains))
    tableau, is_bounded = _optimise(_with_objective(replace(tableau, phase=2), gains), shown)
    if not is_bounded:
        return SimplexRun(Status.UNBOUNDED, (*shown, tableau))
    objective = side * tableau.rows[-1][-1] + goal.constant.value
    return SimplexRun(Status.OPTIMAL, (*shown, tableau), objective)


def _less(row: _Row, other: _Row, times: Fraction) -> _Row:
    return tuple(value - times * part for value, part in zip(row, other, strict=True))


def _first_tableau(program: Program, parts: list[tuple[str, str, int]]) -> tuple[Tableau, int]:
    """Also says how many columns are not artificial. Its objective row is still empty."""
    rows, slacks, artificials = [], [], []
    for at, row in enumerate(program.constraints):
        is_floor = row.operator == ">="
        side = -1 if row.limit.value < 0 or (is_floor and not row.limit.value) else 1
        rates = [side * sign * row.terms.get(name, ZERO).value for _, name, sign in parts]
        rows.append((rates, side * row.limit.value))
        slack = 0 if row.operator == "=" else -side if is_floor else side
        slacks += [(f"s_{row.label}", at, slack)] if slack else []
        artificials += [(f"a_{row.label}", at, 1)] if slack < 1 else []
    added = slacks + artificials
    body = [
        (*rates, *(Fraction(sign * (own == at)) for _, own, sign in added), limit)
        for at, (rates, limit) in enumerate(rows)
    ]
    basic = {own: len(parts) + column for column, (_, own, sign) in enumerate(added) if sign > 0}
    columns = tuple(name for name, _, _ in (*parts, *added))
    basis = tuple(basic[at] for at in range(len(rows)))
    return Tableau(1, columns, basis, (*body, ())), len(parts) + len(slacks)


def _with_objective(tableau: Tableau, gains: list[Fraction]) -> Tableau:
    last = (*(-gain for gain in gains), Fraction(0))
    for row, column in zip(tableau.rows, tableau.basis, strict=False):
        last = _less(last, row, last[column])
    return replace(tableau, rows=(*tableau.rows[:-1], last))


def _optimise(tableau: Tableau, shown: list[Tableau]) -> tuple[Tableau, bool]:
    """The last tableau, and whether the objective is bounded. The others are added to `shown`."""
    seen: set[frozenset[int]] = set()
    is_cycling = False
    while improving := [at for at, cost in enumerate(tableau.rows[-1][:-1]) if cost < 0]:
        is_cycling |= frozenset(tableau.basis) in seen
        seen.add(frozenset(tableau.basis))
        # The steepest column can lead round in a circle, and the first one never does.
        column = improving[0] if is_cycling else min(improving, key=tableau.rows[-1].__getitem__)
        ratios = [
            (row[-1] / row[column], tableau.basis[at], at)
            for at, row in enumerate(tableau.rows[:-1])
            if row[column] > 0
        ]
        if not ratios:
            return tableau, False
        shown.append(replace(tableau, pivot=(min(ratios)[2], column)))
        tableau = tableau.pivoted(min(ratios)[2], column)
    return tableau, True


def _without_artificials(tableau: Tableau, real: int, shown: list[Tableau]) -> Tableau:
    """One that is still basic, at zero, is pivoted out. If it cannot be, its row says nothing."""
    for at in range(len(tableau.basis)):
        usable = [column for column in range(real) if tableau.rows[at][column]]
        if tableau.basis[at] >= real and usable:
            shown.append(replace(tableau, pivot=(at, usable[0])))
            tableau = tableau.pivoted(at, usable[0])
    shown.append(tableau)
    kept = [at for at, column in enumerate(tableau.basis) if column < real]
    rows = ((*tableau.rows[at][:real], tableau.rows[at][-1]) for at in kept)
    return Tableau(1, tableau.columns[:real], tuple(tableau.basis[at] for at in kept), (*rows, ()))
