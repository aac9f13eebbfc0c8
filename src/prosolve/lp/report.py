"""A result as a person reads it."""

from collections.abc import Iterator

from prosolve.lp.algebra import format_constraint, format_objective
from prosolve.lp.number import Number, Span
from prosolve.lp.phrasing import context, format_value, phrase, wrap
from prosolve.lp.program import Constraint, Kind, Objective, Program
from prosolve.lp.reading import Doubt
from prosolve.lp.result import Result
from prosolve.lp.solver import TIME_LIMIT_SECONDS, Status, solve_program

KIND_WORDS = {Kind.CONTINUOUS: "continuous", Kind.INTEGER: "whole", Kind.BINARY: "yes/no"}
_OUTCOMES = {
    Status.INFEASIBLE: "Infeasible: no values meet all the constraints.",
    Status.UNBOUNDED: "Unbounded: the objective can improve without limit.",
    Status.LIMIT: f"No optimum was proved within the solver's {TIME_LIMIT_SECONDS:g} seconds.",
    Status.UNSURE: "Unsure: no answer is given.",
    Status.ERROR: "Error.",
}


def format_report(result: Result) -> str:
    values = (f"  {name} = {format_value(value)}" for name, value in result.values.items())
    sections = [[headline(result), *values]]
    if result.doubts:
        sections.append(["Doubts", *(line for d in result.doubts for line in _doubt(result, d))])
    if program := result.program:
        sections.append(["Model", *_model(result.text, program)])
        if result.set_aside:
            sections.append(
                [
                    "Numbers not used",
                    *(wrap(context(result.text, s), 2) for s in result.set_aside),
                ]
            )
        if result.status is Status.UNSURE:
            advice = (
                "Correct this algebra and solve it, or solve it as it stands with --best-guess:"
            )
            sections += [[advice], [str(program)]]
        else:
            sections.append(list(notes(result)))
    return "\n\n".join("\n".join(section) for section in sections if section)


def headline(result: Result) -> str:
    if result.objective is None or result.program is None:
        return _OUTCOMES[result.status]
    extreme = "Maximum" if result.program.objective.direction == "maximize" else "Minimum"
    return f"{extreme}{' (best guess)' if result.doubts else ''}: {format_value(result.objective)}"


def _doubt(result: Result, doubt: Doubt) -> Iterator[str]:
    yield wrap(f"- {doubt.message}", 2)
    if 0 < doubt.end - doubt.start < min(len(result.text), 60):
        yield wrap(context(result.text, Span(doubt.start, doubt.end)), 6)


def _model(text: str, program: Program) -> Iterator[str]:
    for kind, word in KIND_WORDS.items():
        if names := [v.name + " (any sign)" * v.free for v in program.variables if v.kind is kind]:
            yield wrap(f"{word}: {', '.join(names)}", 2)
    yield f"  {format_objective(program.objective)}"
    yield from _sources(text, program.objective, program.objective.constant)
    for constraint in program.constraints:
        yield f"  {constraint.label}: {format_constraint(constraint)}"
        yield from _sources(text, constraint, constraint.limit)


def _sources(text: str, row: Objective | Constraint, constant: Number) -> Iterator[str]:
    if row.span:
        yield wrap(f'"{phrase(text, row.span)}"', 6)
    shown: set[Span] = set()
    for number in (*row.terms.values(), constant):
        elsewhere = [
            s for s in number.spans if s not in shown and not (row.span and row.span.overlaps(s))
        ]
        shown.update(elsewhere)
        if elsewhere or (number.working and number.spans):
            value = f"{number} = {number.working}" if number.working else str(number)
            phrases = ", ".join(context(text, span) for span in elsewhere)
            yield wrap(f"{value} from {phrases}" if phrases else value, 6)


def notes(result: Result) -> Iterator[str]:
    """What a convention did to the answer."""
    if not result.is_solved:
        return
    program = result.solved_program()
    if any(c.operator in ("<", ">") and not program.is_whole(c) for c in program.constraints):
        yield "A strict comparison of continuous amounts was solved with equality allowed."
    kinds = {variable.kind for variable in program.variables} - {Kind.BINARY}
    if kinds and result.status in (Status.OPTIMAL, Status.INFEASIBLE):
        kind = Kind.CONTINUOUS if Kind.INTEGER in kinds else Kind.INTEGER
        other = solve_program(program.with_kind(kind), time_limit=0.3)
        old, new = (
            format_value(s.objective) if s.objective is not None else s.status
            for s in (result, other)
        )
        if other.status is not Status.LIMIT and old != new:
            yield f"With {KIND_WORDS[kind]} amounts (--{kind}), the result would be {new}."
