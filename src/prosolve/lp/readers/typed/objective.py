"""Choosing the objective among the statements, and the direction that goes with it."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from prosolve.lp.number import Span
from prosolve.lp.readers.typed.grammar import Chain, UnreadableError, bare_name
from prosolve.lp.readers.typed.pieces import Joint
from prosolve.lp.readers.typed.statements import DIRECTION, Statement, read_sum
from prosolve.lp.reading import Doubt

_NEAR = (-1, -2, 1)
# "A maximum of 40 hours" and "minimum demand" state limits, not goals.
_GOAL = re.compile(
    r"\b(max|min)(?:imi[sz]|(?:imum)?(?: *+(?:[/.,?]|$)| (?:values?|and|or|max|min|of [a-z]\b)))",
    re.IGNORECASE | re.MULTILINE,
)
_WRITTEN_OUT = re.compile(r"[+\d]|\s-|-\s|\b\w-")


def choose_objective(text: str, statements: list[Statement]) -> Statement | None:
    """Leaves a `direction` on real objectives only, and returns the first."""
    uses = Counter(key for s in statements if s.chain and not s.direction for key in _keys(s.chain))
    written, bare = [], []
    for statement in statements:
        if statement.direction and statement.chain:
            keys = _keys(statement.chain)
            if statement.objective_name or _WRITTEN_OUT.search(text, *statement.algebra):
                written.append(statement)
            elif all(uses[key] for key in keys):
                bare.append((statement, keys))
            else:  # "Maximize profit" is only words.
                statement.make_words()
    asked = {key for _, keys in bare for key in keys}
    goal = written[0] if written else _apart_from_direction(text, statements, uses, asked)
    for statement, keys in bare:
        if goal and keys == {goal.objective_name}:
            statement.make_words()
    return goal or (bare[0][0] if bare else None)


def objective_doubts(text: str, statements: list[Statement], goal: Statement) -> Iterator[Doubt]:
    message = "there is more than one objective: give one problem at a time"
    rows = [s for s in statements if s.chain and not s.direction]
    for statement in statements:
        if statement.direction and statement is not goal:
            low, high = sorted((goal.span, statement.span))
            is_restated = _meaning(statement) == _meaning(goal)
            if not is_restated or any(low < row.span < high for row in rows):
                yield Doubt(message, *statement.span)
                return
    for word in _GOAL.finditer(text):
        if word[1].lower() != goal.direction:
            yield Doubt("both a maximum and a minimum are asked for: keep one", *word.span())
            return
    # Some modelling languages repeat "subject to" before every labelled row.
    openings = [
        statement
        for statement, following in pairwise([*statements, goal])
        if statement.joint is Joint.SUBJECT_TO and following.joint is not Joint.COLON
    ]
    if len(openings) > 1 and any(openings[0].span <= r.span < openings[-1].span for r in rows):
        yield Doubt("there is a second set of constraints: give one", *openings[-1].span)


def _keys(chain: Chain) -> set[str]:
    return {key for key, _ in chain.mentions}


def _meaning(statement: Statement) -> object:
    return statement.direction, statement.chain and statement.chain.sides


def _apart_from_direction(
    text: str, statements: list[Statement], uses: Counter[str], asked: set[str]
) -> Statement | None:
    """A sum or "P = ..." whose direction is given somewhere else, as in "P = 3x + y -> max"."""
    overall = {word[1].lower() for word in _GOAL.finditer(text)}
    said = [DIRECTION.search(text, *statement.words) for statement in statements]
    named = []
    for position, statement in enumerate(statements):
        places = [position + step for step in _NEAR if 0 <= position + step < len(statements)]
        near = [word[1].lower() for place in places if (word := said[place])]
        chain = statement.chain
        if chain and chain.operators == ["="] and chain.sides[1].terms:
            name = bare_name(chain.sides[0])
            if name and uses[name] == 1 and (not asked or name in asked) and (near or overall):
                named.append((statement, chain, name, [*near, *sorted(overall)][0]))
        elif near and not chain and not asked and _is_sum(text, statement, uses):
            statement.direction = near[0]
            return statement
    if len(named) != 1:
        return None
    statement, chain, name, statement.direction = named[0]
    statement.chain, statement.objective_name = Chain(chain.sides[1:], [], chain.mentions[1:]), name
    return statement


def _is_sum(text: str, statement: Statement, uses: Counter[str]) -> bool:
    """Reads the statement as a sum of variables, if it is one and does not stand among the rows."""
    if statement.fault or statement.joint is Joint.SUBJECT_TO:
        return False
    with suppress(UnreadableError):
        chain = read_sum(text, statement.span)
        is_written_out = (
            _WRITTEN_OUT.search(text, *statement.span) or statement.joint is Joint.COLON
        )
        if not chain.operators and is_written_out and any(uses[key] for key in _keys(chain)):
            statement.chain, statement.words = chain, Span(*[statement.span.start] * 2)
    return statement.chain is not None


def equated_goal(goal: Statement, statements: list[Statement]) -> str | None:
    """The z of "minimize z", where an equation such as "z = x - y" gives it its value."""
    name = goal.chain and bare_name(goal.chain.sides[0])
    equations = (s.chain for s in statements if s.chain and s.chain.operators == ["="])
    return name if name and any(name in map(bare_name, e.sides) for e in equations) else None
