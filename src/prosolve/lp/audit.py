"""The checks that every reading must pass, whichever reader made it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from prosolve.lp.number import Number, Span
from prosolve.lp.program import Program
from prosolve.lp.reading import Doubt, Reading, quote
from prosolve.lp.text.comparisons import comparisons, plain_direction
from prosolve.lp.text.layout import Sentences
from prosolve.lp.text.numerals import Numeral

_NOT_NEGATIVE = re.compile(r"[^.;\n\d]{0,25}\b(?:zero|0)\b(?!\.\d)")
_OBLIGATION = re.compile(
    r"\b(?:must|should|cannot|can't|may not|ha(?:s|ve) to|needs? to)\b|[<>≤≥]", re.I
)
_ANNOUNCEMENT = re.compile(
    r"[^.\n]*?(?::|\b(?:below|follow\w*|table|shown|given|listed|th[ei]se?)\b)"
)
_MULTIPLE = re.compile(r"(?:twice|thrice|[\w.]+ times) (?:the|as|that|those)\b", re.IGNORECASE)
_LOSS_BEFORE = re.compile(r"\b(?:loss of|loses?) \W{0,2}$", re.IGNORECASE)
_LOSS_AFTER = re.compile(r" loss\b", re.IGNORECASE)
_DIRECTION = re.compile(r"\b(max|min)imi[sz]", re.IGNORECASE)
_REFERS_BACK = re.compile(r"\b(?:it|its|they|their|them|this|other|rest)\b", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(
    r"(?<![\d,.])\d+(?:\.\d{3})*,\d{1,2}(?!\d|,\d)|\b\d{1,3}(?:\.\d{3}){2,}\b"
)
_NONLINEAR = re.compile(
    r"\w\)?(?:\s?\^\s?|\*\*| \*\* )\{?\d|\b[a-zA-Z]\d?[²³](?<!m[²³])"
    r"|\bsqrt|√|\b(?:log|ln|exp|sin|cos)\("
)
_AREA_UNIT = re.compile(r"\b(?:[ck]?m|ft|in|yd)\s?\^", re.IGNORECASE)


def audit(text: str, numerals: list[Numeral], reading: Reading) -> Reading:
    """The reading, with any further doubts. `numerals` are all the numbers of the text."""
    doubts = [*reading.doubts, *_nonlinear_terms(text)]
    if reading.program:
        doubts += _unexplained_numbers(text, numerals, reading, reading.program)
        doubts += _unused_comparisons(text, reading, reading.program)
        doubts += _contrary_directions(text, reading.program)
        doubts += _losses_as_gains(text, reading.program)
        doubts += _strayed_numbers(text, reading.program)
        doubts += _decimal_commas(text, reading.program)
        doubts += _idle_parts(text, reading.program)
    return replace(reading, doubts=tuple(dict.fromkeys(doubts)))


def numbers_of(program: Program) -> Iterator[Number]:
    yield from program.objective.terms.values()
    yield program.objective.constant
    for constraint in program.constraints:
        yield from constraint.terms.values()
        yield constraint.limit


def _sources(program: Program) -> set[Span]:
    return {span for number in numbers_of(program) for span in number.spans}


def _nonlinear_terms(text: str) -> Iterator[Doubt]:
    for match in _NONLINEAR.finditer(text):
        if not _AREA_UNIT.search(text, max(0, match.start() - 1), match.end()):
            yield Doubt(f"{quote(text, Span(*match.span()))} is not linear", *match.span())


def _unexplained_numbers(
    text: str, numerals: list[Numeral], reading: Reading, program: Program
) -> Iterator[Doubt]:
    used = _sources(program)
    covered = {offset for span in (*used, *reading.explained) for offset in range(*span)}
    for numeral in numerals:
        span = numeral.span
        if not numeral.value or span.start in covered or span.end - 1 in covered:
            continue
        if span not in reading.set_aside:
            yield Doubt(f"the number {quote(text, span)} is not used", *span)
        elif plain_direction(text, span) or _MULTIPLE.match(text, span.start):
            yield Doubt(
                f"the number {quote(text, span)} looks like a limit, and is not used", *span
            )


def _unused_comparisons(text: str, reading: Reading, program: Program) -> Iterator[Doubt]:
    phrases = [row.span for row in program.rows if row.span]
    phrases += reading.explained
    for span in comparisons(text):
        if any(map(span.overlaps, phrases)) or _NOT_NEGATIVE.match(text, span.end):
            continue
        sentence_start = max(text.rfind(mark, 0, span.start) for mark in ".\n") + 1
        # "Trucks carry more than vans" describes; "there must be more trucks than vans" limits.
        # "...must hold at least these amounts:" only announces limits.
        obliges = _OBLIGATION.search(text, sentence_start, span.end)
        if obliges and not _ANNOUNCEMENT.match(text, span.end):
            yield Doubt(f"the comparison {quote(text, span)} is not used", *span)


def _contrary_directions(text: str, program: Program) -> Iterator[Doubt]:
    asked = {word.lower() for word in _DIRECTION.findall(text)}
    if asked and program.objective.direction[:3] not in asked:
        yield Doubt(f"the text does not ask to {program.objective.direction}", 0, len(text))
    for row in program.constraints:
        if len(row.limit.spans) == 1 and (said := plain_direction(text, row.limit.spans[0])):
            # A negative limit has changed sides, which turns the comparison round.
            agrees = row.operator.startswith(said) == (row.limit.value > 0)
            is_range = any(
                other.limit.spans == row.limit.spans and other.limit != row.limit
                for other in program.constraints
            )
            if (row.operator == "=" or not agrees) and not is_range:
                span = row.limit.spans[0]
                yield Doubt(f"{row.label} goes against the words before {quote(text, span)}", *span)


def _losses_as_gains(text: str, program: Program) -> Iterator[Doubt]:
    goal = program.objective
    for rate in goal.terms.values() if goal.direction == "maximize" else ():
        if rate.value > 0 and len(rate.spans) == 1:
            start, end = span = rate.spans[0]
            if _LOSS_BEFORE.search(text, max(0, start - 12), start) or _LOSS_AFTER.match(text, end):
                yield Doubt(f"{quote(text, span)} is a loss, and was read as a gain", *span)


def _strayed_numbers(text: str, program: Program) -> Iterator[Doubt]:
    """A number for one variable, in a sentence that names only others."""
    owners: dict[Span, set[str]] = {}
    for row in program.rows:
        for name, number in row.terms.items():
            for span in number.spans:
                owners.setdefault(span, set()).add(name)
    for row in program.constraints:
        for span in row.limit.spans:
            owners.setdefault(span, set()).update(row.terms)
    sentences = Sentences(text)
    for span, names in owners.items():
        if len(names) == 1:
            sentence = sentences.around(span)
            named = {v.name for v in program.variables if any(map(sentence.overlaps, v.spans))}
            if named and not names & named and not _REFERS_BACK.search(text, *sentence):
                yield Doubt(f"{quote(text, span)} may not belong to {min(names)}", *span)


def _decimal_commas(text: str, program: Program) -> Iterator[Doubt]:
    for match in _DECIMAL_COMMA.finditer(text):
        span = Span(*match.span())
        line = text[text.rfind("\n", 0, span.start) + 1 :].partition("\n")[0]
        is_table_row = ", " not in line and re.search(r"[^\d\s],\d", line)
        if not is_table_row and any(map(span.overlaps, _sources(program))):
            message = f"{quote(text, span)} may be one number or two: write decimals with a point"
            yield Doubt(message, *span)


def _idle_parts(text: str, program: Program) -> Iterator[Doubt]:
    whole_text = Span(0, len(text))
    if not program.objective.terms:
        yield Doubt("no objective was found", *(program.objective.span or whole_text))
    for constraint in program.constraints:
        if not constraint.terms:
            yield Doubt(f"{constraint.label} limits no variable", *(constraint.span or whole_text))
    used = {name for row in program.rows for name in row.terms}
    for variable in program.variables:
        if variable.name not in used:
            span = variable.spans[0] if variable.spans else whole_text
            yield Doubt(f"nothing is said about {variable.name}", *span)
