"""Cutting typed algebra into the pieces that are read one at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from prosolve.lp.number import Span
from prosolve.lp.readers.typed.grammar import NAME, RELATION
from prosolve.lp.readers.typed.markup import Source


class Joint(IntEnum):
    """What stands before a piece. Of several, the strongest counts."""

    LINE = 0
    LIST = 1
    COLON = 2
    STOP = 3
    SUBJECT_TO = 4


@dataclass(frozen=True, slots=True)
class Piece:
    span: Span
    joint: Joint


_SEPARATOR = re.compile(
    r"""(?P<SUBJECT_TO>\b(?:subj(?:ect(?:ed)?|\.)?\s++to|sub\.?\ to|such\s++that
        |s\.\ ?t\b\.?|s/t|st)\b\.?)
    | (?P<STOP>\b(?:where|with)\b | [;?] | \.(?=\s|$) | (?<=\s)\#(?!\ of\b))
    | (?P<COLON>:)
    | (?P<LIST>\band\b | (?<![\d{]),|,(?!\d{3}(?!\d)|\}))
    | (?P<LINE>\n)""",
    re.IGNORECASE | re.VERBOSE,
)
_OPERATORS = "-+*/=<>≤≥"
_HAS_RELATION = re.compile(RELATION)
_REMARK = re.compile(
    r"(?<=[\w)%] ) {0,40}[(\[](?P<words>[^\W\d](?:[\w '/]|\b-\b){0,80})[)\]](?= *+(?:[,;.\n]|$))"
)
_AFTERWORD = re.compile(
    r"(?<=\s)(?:using|by|via|graphically|for|over|under|given|when|if|then|or|is|are|be|to|on|in"
    r"|that|which|int|integers?|binary|bin|free|continuous|generals?|bounds|end|non-?negative)\b",
    re.IGNORECASE,
)
_ENDS_IN_ALGEBRA = re.compile(
    r"(?:[-+*/<>=≤≥] *+(?:[\d.,/]++(?<=\d) ?)?(?:\w\w?\d*|\w+_\S+)?"
    r"|\d[^\W\d]\w*|\))(?<=[\w)}\]]) +$"
)
_AFTER_LIMIT = re.compile(rf"{RELATION} *+-?\d[\d.,/]*+(?<=\d)( ++)")
_LABEL = re.compile(rf"{NAME}:")
_ROW_AHEAD = re.compile(
    rf"(?!\d{{3}}\b|\d+/)-?[\w(](?:[^\n;,<>=≤≥]{{0,300}}+|[\w ,]{{0,300}}+){RELATION}"
)
_WIDE_GAP = re.compile(r"(?:\s|\\q?quad|&){2,}|\t")
_SIGNED_TERM = re.compile(rf"- *+[\d.]*+ *+{NAME} *+(?:[-+<>=≤≥]|$)")
_OPENS_GOAL = re.compile("max|min", re.IGNORECASE)
_OPEN_SUM = re.compile(r"[\w)] *+[-+] *+[\w(]")


def split_pieces(source: Source) -> list[Piece]:
    text = source.text
    borders = sorted([*_separators(text), *_remarks(text), *_unmarked_borders(source)])
    pieces: list[Piece] = []
    start, joint = 0, Joint.STOP
    for border, following in [*borders, (Span(len(text), len(text)), Joint.STOP)]:
        if words := text[start : border.start].strip():
            first = text.index(words, start)
            span = Span(first, first + len(words))
            if joint is Joint.LINE and _runs_on(text, pieces[-1], span):
                wrapped = pieces.pop()
                span, joint = Span(wrapped.span.start, span.end), wrapped.joint
            pieces.append(Piece(span, joint))
            joint = Joint.LINE
        start, joint = max(start, border.end), max(joint, following)
    return pieces


def _separators(text: str) -> Iterator[tuple[Span, Joint]]:
    for match in _SEPARATOR.finditer(text):
        yield Span(*match.span()), Joint[str(match.lastgroup)]


def _remarks(text: str) -> Iterator[tuple[Span, Joint]]:
    """In "x <= 40 (labour)" the brackets hold words, not a factor."""
    for match in _REMARK.finditer(text):
        for bracket in (match.start("words") - 1, match.end("words")):
            yield Span(bracket, bracket + 1), Joint.LIST


def _unmarked_borders(source: Source) -> Iterator[tuple[Span, Joint]]:
    """Where algebra ends without punctuation, and no product could be meant."""
    text = source.text
    for word in _AFTERWORD.finditer(text):
        if _ENDS_IN_ALGEBRA.search(text, max(0, word.start() - 30), word.start()):
            yield Span(word.start(), word.start()), Joint.LIST
    for limit in _AFTER_LIMIT.finditer(text):
        gap = Span(*limit.span(1))
        is_apart = text[gap.end : gap.end + 1].isdigit() or _WIDE_GAP.fullmatch(
            source.original, *gap
        )
        if _LABEL.match(text, gap.end) or (is_apart and _ROW_AHEAD.match(text, gap.end)):
            yield gap, Joint.LINE


def _runs_on(text: str, previous: Piece, line: Span) -> bool:
    """Whether a line continues the row above it."""
    if text[previous.span.end - 1] in _OPERATORS or text[line.start] in "+=<>≤≥":
        return True
    if not _SIGNED_TERM.match(text, *line) or not _OPEN_SUM.search(text, *previous.span):
        return False
    # A minus sign may also start a new row, which then has a comparison of its own.
    is_goal = _OPENS_GOAL.match(text, *previous.span)
    return not _HAS_RELATION.search(text, line.start if is_goal else previous.span.start, line.end)
