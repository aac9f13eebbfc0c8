"""Changing a problem, and seeing both results."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from prosolve.errors import InputError
from prosolve.lp.algebra import format_constraint, format_objective
from prosolve.lp.explaining.additions import read_addition
from prosolve.lp.phrasing import columns, format_value, wrap
from prosolve.lp.program import Program
from prosolve.lp.result import Result
from prosolve.lp.solver import solve_program

_ARROW = re.compile(r"->|→")


@dataclass(frozen=True, slots=True)
class WhatIf:
    changes: tuple[str, ...]
    before: Result
    after: Result

    def __str__(self) -> str:
        results = self.before, self.after
        rows = [["", "before", "after"], ["objective", *map(_outcome, results)]]
        rows += (
            [name, *(format_value(r.values[name]) if name in r.values else "" for r in results)]
            for name in self.before.values | self.after.values
        )
        lines = [wrap(f"What if {'; '.join(self.changes)}"), *self._differences(), *columns(rows)]
        return "\n".join([*lines, *(wrap(f"- {d.message}", 2) for d in self.after.doubts)])

    def to_json(self) -> dict[str, Any]:
        return {"changes": self.changes, **self.after.to_json()}

    def _differences(self) -> Iterator[str]:
        old, new = (_lines(result.program) for result in (self.before, self.after))
        yield from (f"  was  {line}" for line in old if line not in new)
        yield from (f"  now  {line}" for line in new if line not in old)


def what_if(result: Result, changes: Sequence[str]) -> WhatIf:
    """All changes apply together: first those to the text, and then the lines of algebra."""
    result.solved_program()
    after, text = result, result.text
    for edit in filter(_ARROW.search, changes):
        text = _edited(text, *map(str.strip, _ARROW.split(edit, maxsplit=1)))
    if text != result.text and result.read_again:
        after = result.read_again(text)
    additions = [change for change in changes if not _ARROW.search(change)]
    if additions and after.is_solved:
        program = after.solved_program()
        for addition in additions:
            program = read_addition(program, addition)
        found = solve_program(program)
        after = replace(
            after,
            status=found.status,
            objective=found.objective,
            values=found.values,
            program=program,
            read_again=None,
        )
    elif text != result.text and not result.read_again:
        raise InputError("this result no longer follows from its text: give all changes at once")
    return WhatIf(tuple(changes), result, after)


def _edited(text: str, old: str, new: str) -> str:
    words = r"\s+".join(map(re.escape, old.split()))
    # "30" must not be found inside "130", "30.5" or "1,30".
    found = list(re.finditer(rf"(?<![\d.])(?<!\d,){words}(?![.,]?\d)", text)) if old else []
    if len(found) != 1:
        advice = "quote a few more of its words" if found else "quote it as the text has it"
        raise InputError(f"'{old}' stands {len(found)} times in the problem: {advice}")
    return text[: found[0].start()] + new + text[found[0].end() :]


def _lines(program: Program | None) -> list[str]:
    if program is None:
        return []
    rows = (f"{row.label}: {format_constraint(row)}" for row in program.constraints)
    return [format_objective(program.objective), *rows]


def _outcome(result: Result) -> str:
    return result.status.value if result.objective is None else format_value(result.objective)
