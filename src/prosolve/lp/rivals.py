"""Other readings that the text allows. They are doubts only where they change the answer."""

import re
from collections.abc import Iterator
from dataclasses import replace

from prosolve.lp.number import Span
from prosolve.lp.program import Kind, Program
from prosolve.lp.reading import Doubt, quote
from prosolve.lp.solver import Solution, Status, solve_program

_SAYS_WHOLE = re.compile(r"\b(?:integers?|integral|indivisible|whole[- ](?:number|unit)s?)\b", re.I)
_ROUNDING = re.compile(r"(?:nearest|closest) $", re.IGNORECASE)
_SAYS_PARTS = re.compile(
    r"\b(?:need not|not necessarily|neither\b[^.]{0,30} need)\b[^.]{0,20}\b(?:whole|integer)"
    r"|(?<!no )\b(?:fraction\w*|part of an?|partial)\b(?![^.]{0,50}\b(?:not|cannot|im\w+)\b)",
    re.IGNORECASE,
)
_DIFFERENCE = re.compile(r"\b(?:difference|gap)\b[^.]{0,60}?\bbetween\b", re.IGNORECASE)
_SECONDS = 2.0


def whole_or_not(
    text: str, program: Program, unsure: frozenset[str]
) -> Iterator[tuple[Doubt, Program]]:
    """`unsure` names the variables whose kind the reader could not tell."""
    kinds = {variable.kind for variable in program.variables}
    says_whole = [m for m in _SAYS_WHOLE.finditer(text) if not _ROUNDING.search(text, 0, m.start())]
    says_parts = _SAYS_PARTS.search(text)
    message = "whole and continuous amounts give different answers: use --integer or --continuous"
    if says_whole and not says_parts and Kind.CONTINUOUS in kinds:
        yield Doubt(message, *says_whole[0].span()), program.with_kind(Kind.INTEGER)
    elif says_parts and Kind.INTEGER in kinds:
        yield Doubt(message, *says_parts.span()), program.with_kind(Kind.CONTINUOUS)
    elif doubted := [variable for variable in program.variables if variable.name in unsure]:
        other = {Kind.INTEGER: Kind.CONTINUOUS}
        variables = (
            replace(v, kind=other.get(v.kind, Kind.INTEGER)) if v in doubted else v
            for v in program.variables
        )
        yield Doubt(message, *doubted[0].spans[0]), replace(program, variables=tuple(variables))


def either_way_round(text: str, program: Program) -> Iterator[tuple[Doubt, Program]]:
    """A cap on "the difference between A and B" may hold for B - A as well."""
    for row in program.constraints:
        is_cap = row.operator.startswith("<") and row.limit.value > 0
        subtracts = any(number.value < 0 for number in row.terms.values())
        if is_cap and subtracts and row.span and (words := _DIFFERENCE.search(text, *row.span)):
            mirrored = replace(row, terms={name: -number for name, number in row.terms.items()})
            span = Span(*words.span())
            doubt = Doubt(f"{quote(text, span)} may be meant both ways round", *span)
            yield doubt, replace(program, constraints=(*program.constraints, mirrored))


def changes_answer(rival: Program, solution: Solution) -> bool:
    other = solve_program(rival, _SECONDS)
    return other.status is not Status.LIMIT and not other.agrees_with(solution)
