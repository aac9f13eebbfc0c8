"""Reading a program in the form that it is printed in.

That form declares every variable and labels every row, so nothing is guessed: "A" and "a" differ,
and "xy" or "log" is just a name. Line breaks are not relied on, as long lines may have been joined.
"""

import re

from prosolve.lp.algebra import NONNEGATIVE, points_below_zero
from prosolve.lp.number import ZERO, Span
from prosolve.lp.program import Constraint, Direction, Kind, Objective, Program, Variable
from prosolve.lp.readers.typed.grammar import UnreadableError, parse_chain

_NAME = r"[^\W\d_]\w*+"
_PROPERTY = "|".join([*Kind, "free", NONNEGATIVE])
_OPENING = re.compile(r"\s*+(maximize|minimize) ([^\n:]+?)\ssubject to(?=\s)")
_LABEL = re.compile(rf"(?<=\s)({_NAME}): ")
_DECLARATION = re.compile(rf"(?<=\s)({_PROPERTY}) ({_NAME}(?:, {_NAME})*+)(?!\S)")


def read_printed(text: str) -> Program | None:
    """None if the text departs from the printed form in any way."""
    opening = _OPENING.match(text)
    declarations = list(_DECLARATION.finditer(text))
    if not opening or not declarations:
        return None
    end = declarations[0].start()
    labels = list(_LABEL.finditer(text, opening.end(), end))
    borders = [*(label.start() for label in labels), end]
    if text[opening.end() : borders[0]].strip() or _DECLARATION.sub("", text[end - 1 :]).strip():
        return None
    rows = [Span(label.end(), stop) for label, stop in zip(labels, borders[1:], strict=True)]
    spans = [
        Span(s.start, s.start + len(s.of(text).rstrip())) for s in (Span(*opening.span(2)), *rows)
    ]
    try:
        goal, *chains = (parse_chain(text, span) for span in spans)
    except UnreadableError:
        return None
    if goal.operators or any(len(chain.operators) != 1 for chain in chains):
        return None
    said = [(name, match[1]) for match in declarations for name in match[2].split(", ")]
    kinds = {name: Kind(word) for name, word in said if word in list(Kind)}
    free = {name for name, word in said if word == "free"}
    signed = {name for name, word in said if word in ("free", NONNEGATIVE)}
    mentions: dict[str, list[Span]] = {name: [] for name, _ in said}
    for name, span in (mention for chain in (goal, *chains) for mention in chain.mentions):
        mentions.setdefault(name, []).append(span)
    constraints = []
    for label, chain, span in zip(labels, chains, spans[1:], strict=True):
        row = chain.sides[0] - chain.sides[1]
        constraint = Constraint(
            label[1], row.terms, chain.operators[0], -(row.constant or ZERO), span
        )
        if "\n" in span.of(text) or (points_below_zero(constraint) and row.terms.keys() - signed):
            return None
        constraints.append(constraint)
    if mentions.keys() != kinds.keys():
        return None
    direction: Direction = "maximize" if opening[1] == "maximize" else "minimize"
    (total,) = goal.sides
    return Program(
        tuple(Variable(n, kinds[n], n in free, tuple(places)) for n, places in mentions.items()),
        Objective(direction, total.terms, total.constant or ZERO, spans[0]),
        tuple(constraints),
    )
