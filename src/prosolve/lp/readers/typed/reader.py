"""Putting a program together from the statements of a text."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from prosolve.lp.number import Number, Span
from prosolve.lp.program import Program, Variable
from prosolve.lp.readers.typed.declarations import range_faults, read_declarations
from prosolve.lp.readers.typed.grammar import NOT_LINEAR
from prosolve.lp.readers.typed.markup import without_markup
from prosolve.lp.readers.typed.names import Names
from prosolve.lp.readers.typed.objective import choose_objective, equated_goal, objective_doubts
from prosolve.lp.readers.typed.pieces import split_pieces
from prosolve.lp.readers.typed.printed import read_printed
from prosolve.lp.readers.typed.prose import broken_algebra, is_word_problem, prose_faults, retold
from prosolve.lp.readers.typed.rows import INFINITY, Rows, read_rows, strictness_faults
from prosolve.lp.readers.typed.statements import (
    DIRECTION,
    Statement,
    read_statement,
    take_short_descriptions,
)
from prosolve.lp.readers.typed.variables import name_doubts, settle_variables
from prosolve.lp.reading import Doubt, Reading, quote


def read_algebra(text: str) -> Reading | None:
    """None if the text is not a problem in algebra. `text` must have plain spacing."""
    if program := read_printed(text):
        return Reading(program, explained=(Span(0, len(text)),))
    source = without_markup(text)
    statements = [read_statement(source.text, piece) for piece in split_pieces(source)]
    described = take_short_descriptions(statements)
    goal = choose_objective(source.text, statements)
    mentions = (mention for s in statements if s.chain for mention in s.chain.mentions)
    names = Names(source.text, (mention for mention in mentions if mention[0] not in INFINITY))
    declared = read_declarations(source.text, statements, names)
    rows = read_rows(source.text, statements, declared)

    rest = [s for s in statements if s not in declared.taken and s not in described]
    broken = {s: fault for s in rest if (fault := broken_algebra(source.text, s, names))}
    prose = [s for s in rest if s not in broken]
    doubts = _quoted(text, ((s.span, fault) for s, fault in broken.items()))
    is_wordy = is_word_problem(rest, names)
    if not goal or (len(broken) > len(rows.constraints) and not is_wordy):
        return _refusal(text, doubts, rows, has_goal=goal is not None, is_wordy=is_wordy)
    if is_wordy and not rows.constraints:
        return None  # Only the objective is algebra.

    variables, sign_doubts = settle_variables(
        names, declared, rows.constraints, equated_goal(goal, statements)
    )
    program = _program(goal, variables, rows)
    faults = [
        *declared.faults,
        *rows.faults,
        *range_faults(source, declared),
        *strictness_faults(source.text, program),
        *prose_faults(statements, set(prose), rows.labels, names, program),
    ]
    doubts += objective_doubts(source.text, statements, goal)
    doubts += [*_quoted(text, faults), *name_doubts(names, declared, statements, goal)]
    doubts += sign_doubts
    first = next(s.span for s in statements if s.chain)
    story = [s.words for s in prose if s.span <= first or s in rows.labels]
    # In a word problem, unread numbers stay unexplained, which sends it on to another reader.
    explained = [
        *(s.algebra for s in statements if s.chain),
        *(s.span for s in (*declared.taken, *described, *(() if is_wordy else broken))),
        *(s.span for s in rows.labels if len(s.span.of(text).split()) <= 2),
        *(span for s in prose for _, span in names.found_in(s.words)),
        *source.blanked,
        *retold(source.text, story, program),
    ]
    return Reading(program, tuple(doubts), tuple(sorted(explained)))


def _quoted(text: str, faults: Iterable[tuple[Span, str]]) -> list[Doubt]:
    return [Doubt(f"{quote(text, span)} {fault}", *span) for span, fault in faults]


def _refusal(
    text: str, doubts: list[Doubt], rows: Rows, *, has_goal: bool, is_wordy: bool
) -> Reading | None:
    """Says why algebra gave no program. A word problem is left to another reader."""
    if is_wordy:
        is_nonlinear = any(doubt.message.endswith(NOT_LINEAR) for doubt in doubts)
        return Reading(None, tuple(doubts)) if is_nonlinear and rows.constraints else None
    if rows.constraints and not has_goal and not (doubts and DIRECTION.search(text)):
        message = "no objective was found: write one like 'maximize 3x + 2y'"
        doubts = [Doubt(message, 0, len(text)), *doubts]
    return Reading(None, tuple(doubts)) if doubts else None


def _program(goal: Statement, variables: dict[str, Variable], rows: Rows) -> Program:
    def spelled(terms: Mapping[str, Number]) -> dict[str, Number]:
        return {variables[key].name: n for key, n in terms.items() if key in variables}

    assert goal.chain
    objective = goal.chain.sides[0].as_objective(
        "maximize" if goal.direction == "max" else "minimize", goal.span
    )
    return Program(
        tuple(variables.values()),
        replace(objective, terms=spelled(objective.terms)),
        tuple(replace(row, terms=spelled(row.terms)) for row in rows.constraints),
    )
