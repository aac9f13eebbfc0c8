"""Comparing a user's algebra with the reading, up to names, order and scale."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from prosolve.lp.algebra import format_constraint, format_objective
from prosolve.lp.api import read_typed
from prosolve.lp.comparing import Row, normal_rows
from prosolve.lp.number import ZERO
from prosolve.lp.phrasing import phrase, wrap
from prosolve.lp.program import Constraint, Program
from prosolve.lp.report import KIND_WORDS
from prosolve.lp.result import Result

_ALL_ORDERS_UP_TO = 5
_SWAPS_UP_TO = 16


@dataclass(frozen=True, slots=True)
class ModelCheck:
    names: dict[str, str]
    """The reading's variable for each of the user's."""
    differences: tuple[str, ...]

    def __str__(self) -> str:
        lines = ["Your model differs" if self.differences else "Your model says the same"]
        if renamed := [f"{own} is {name}" for own, name in self.names.items() if own != name]:
            lines.append(wrap(f"Taking it that {', '.join(renamed)}.", 2))
        return "\n".join([*lines, *(wrap(f"- {line}", 2) for line in self.differences)])

    def to_json(self) -> dict[str, Any]:
        return {"names": self.names, "differences": self.differences}


def check_model(result: Result, algebra: str) -> ModelCheck:
    reading, theirs = result.solved_program(), read_typed(algebra)
    names = [variable.name for variable in reading.variables]
    if len(theirs.variables) != len(names):
        count = f"You have {len(theirs.variables)} variables, and the problem has {len(names)}"
        return ModelCheck({}, (f"{count}: {', '.join(names)}.",))
    order = _best_order(reading, theirs)
    by_name = {variable.name: variable for variable in theirs.variables}
    differences = []
    for variable, own in zip(reading.variables, map(by_name.__getitem__, order), strict=True):
        if variable.kind != own.kind:
            differences.append(f"{own.name} should be {KIND_WORDS[variable.kind]}.")
        if variable.free != own.free:
            differences.append(f"{own.name} {'may' if variable.free else 'cannot'} be negative.")
    if _gains(reading, names) != _gains(theirs, order):
        differences.append(f"The objective should be {format_objective(reading.objective)}.")
    # A strict row depends on the kinds, which have been dealt with.
    kinds = {own: variable.kind for own, variable in zip(order, reading.variables, strict=True)}
    theirs = replace(
        theirs, variables=tuple(replace(v, kind=kinds[v.name]) for v in theirs.variables)
    )
    differences += _row_differences(result.text, _rows(reading, names), _rows(theirs, order))
    return ModelCheck(dict(zip(order, names, strict=True)), tuple(differences))


def _gains(program: Program, order: Sequence[str]) -> Row:
    """The objective as one to maximise, scaled so that its largest coefficient is 1 in size."""
    goal = program.objective
    rates = [goal.terms.get(name, ZERO).value for name in order]
    scale = (max(map(abs, rates)) or 1) * (1 if goal.direction == "maximize" else -1)
    return tuple(value / scale for value in (*rates, goal.constant.value))


def _rows(program: Program, order: Sequence[str]) -> list[tuple[Constraint, set[Row]]]:
    """Each constraint with its normal forms, less any that only say an amount is not negative."""
    signs = {
        tuple(Fraction(-(name == v.name)) for name in (*order, None))
        for v in program.variables
        if not v.free
    }
    return [
        (row, normal_rows(replace(program, constraints=(row,)), list(order)) - signs)
        for row in program.constraints
    ]


def _best_order(reading: Program, theirs: Program) -> Sequence[str]:
    """The user's variables, in the order in which they best stand for the reading's."""
    names, own = ([v.name for v in program.variables] for program in (reading, theirs))
    wanted, goal = normal_rows(reading, names), _gains(reading, names)
    rows, gains = normal_rows(theirs, own), _gains(theirs, own)

    def fit(order: Sequence[int]) -> tuple[int, ...]:
        moved = {(*(row[at] for at in order), row[-1]) for row in rows}
        same_gains = sum(gains[at] == gain for at, gain in zip(order, goal, strict=False))
        same_names = sum(
            own[at].casefold() == n.casefold() for at, n in zip(order, names, strict=True)
        )
        # The same names settle it: a user who swaps two coefficients has made a mistake.
        shared = len(moved & wanted) + (same_gains == len(own))
        return same_names == len(own), shared, same_gains, same_names

    positions = range(len(own))
    if len(own) <= _ALL_ORDERS_UP_TO:
        return [own[at] for at in max(itertools.permutations(positions), key=fit)]
    starts = [
        list(positions),
        _by_rank([n.casefold() for n in names], [n.casefold() for n in own]),
        _by_rank(_profiles(wanted, goal), _profiles(rows, gains)),
    ]
    best = max(starts, key=fit)
    for first, second in itertools.combinations(positions if len(own) <= _SWAPS_UP_TO else (), 2):
        swap: Mapping[int, int] = {first: second, second: first}
        best = max(best, [swap.get(at, at) for at in best], key=fit)
    return [own[at] for at in best]


def _profiles(rows: set[Row], gains: Row) -> list[Any]:
    """What each variable's column holds, whatever the order of the rows."""
    return [
        (gain, sorted((row[at], row[-1]) for row in rows)) for at, gain in enumerate(gains[:-1])
    ]


def _by_rank(keys: Sequence[Any], own_keys: Sequence[Any]) -> list[int]:
    ranked, own_ranked = (sorted(range(len(k)), key=k.__getitem__) for k in (keys, own_keys))
    return [own for _, own in sorted(zip(ranked, own_ranked, strict=True))]


def _row_differences(
    text: str, wanted: list[tuple[Constraint, set[Row]]], given: list[tuple[Constraint, set[Row]]]
) -> Iterator[str]:
    all_wanted, all_given = ({f for _, forms in rows for f in forms} for rows in (wanted, given))
    extra = [(row, forms) for row, forms in given if forms - all_wanted]
    for row, forms in wanted:
        if forms <= all_given:
            continue
        words = f', from "{phrase(text, row.span)}"' if phrase(text, row.span) else ""
        near = [(*_likeness(row, forms, *own), at) for at, own in enumerate(extra)]
        likeness, fault, at = max(near, default=(0, "", 0))
        if likeness:
            own = format_constraint(extra.pop(at)[0])
            yield f"Your {own} {fault}: it should be {format_constraint(row)}{words}"
        else:
            yield f"You are missing {format_constraint(row)}{words}"
    yield from (f"Your {format_constraint(row)} is not in the problem." for row, _ in extra)


def _likeness(
    row: Constraint, forms: set[Row], own: Constraint, own_forms: set[Row]
) -> tuple[int, str]:
    if forms & own_forms or forms & {tuple(-value for value in form) for form in own_forms}:
        return 3, "compares the wrong way"
    if {form[:-1] for form in forms} & {form[:-1] for form in own_forms}:
        return 2, "has another limit"
    return int(row.limit == own.limit), "has other coefficients"
