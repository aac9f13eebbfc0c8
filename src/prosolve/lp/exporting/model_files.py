"""LP and MPS files, in the subset that all the usual solvers read alike."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from prosolve.lp.exporting.plain import CONSTANT, OBJECTIVE, decimal, signed_terms, with_plain_names
from prosolve.lp.number import ONE, ZERO, Number
from prosolve.lp.program import Constraint, Kind, Program, Variable
from prosolve.lp.result import Result

_TERMS_A_LINE = 6


def as_lp(result: Result) -> str:
    program = _portable(result)
    goal, first = program.objective, program.variables[0].name
    # Each variable stands in the objective, so that the file keeps them all and in their order.
    costs = {v.name: goal.terms.get(v.name, ZERO) for v in program.variables}
    lines = [goal.direction.capitalize(), f" {OBJECTIVE}: {_sum(costs)}", "Subject To"]
    lines += (
        f" {row.label}: {_sum(row.terms or {first: ZERO})} "
        f"{row.operator} {decimal(row.limit.value)}"
        for row in program.constraints
    )
    sections = {
        "Bounds": [f" {v.name} free" for v in program.variables if v.free],
        "General": [f" {v.name}" for v in program.variables if v.kind is Kind.INTEGER],
        "Binary": [f" {v.name}" for v in program.variables if v.kind is Kind.BINARY],
    }
    lines += (line for title, own in sections.items() if own for line in (title, *own))
    return "\n".join([*lines, "End\n"])


def as_mps(result: Result) -> str:
    return "\n".join(_mps_lines(_portable(result))) + "\n"


def _portable(result: Result) -> Program:
    """Readers disagree on a constant in the objective, and some need at least one constraint."""
    program = with_plain_names(result.solved_program())
    goal = program.objective
    if not goal.constant.value and program.constraints:
        return program
    return Program(
        (*program.variables, Variable(CONSTANT)),
        replace(goal, terms={**goal.terms, CONSTANT: goal.constant}, constant=ZERO),
        (*program.constraints, Constraint(f"{CONSTANT}.is.one", {CONSTANT: ONE}, "=", ONE)),
    )


def _sum(terms: Mapping[str, Number]) -> str:
    parts = [f"{sign} {decimal(size)} {name}" for sign, size, name in signed_terms(terms)]
    lines = (" ".join(parts[at : at + _TERMS_A_LINE]) for at in range(0, len(parts), _TERMS_A_LINE))
    return "\n   ".join(lines).removeprefix("+ ")


def _mps_lines(program: Program) -> Iterator[str]:
    goal = program.objective
    side = -1 if goal.direction == "maximize" else 1
    if side < 0:
        yield "* MPS cannot say maximise, so the objective and its optimum are negated."
    yield from ("NAME prosolve", "ROWS", f" N {OBJECTIVE}")
    kinds = {"<=": "L", ">=": "G", "=": "E"}
    yield from (f" {kinds[row.operator]} {row.label}" for row in program.constraints)
    yield "COLUMNS"
    entries = {
        v.name: [(OBJECTIVE, side * goal.terms.get(v.name, ZERO).value)] for v in program.variables
    }
    for row in program.constraints:
        for name, number in row.terms.items():
            entries[name].append((row.label, number.value))
    for variable in program.variables:
        lines = [f" {variable.name} {label} {decimal(n)}" for label, n in entries[variable.name]]
        if variable.kind is not Kind.CONTINUOUS:
            lines = [" MARKER 'MARKER' 'INTORG'", *lines, " MARKER 'MARKER' 'INTEND'"]
        yield from lines
    yield "RHS"
    yield from (f" RHS {row.label} {decimal(row.limit.value)}" for row in program.constraints)
    yield "BOUNDS"
    for variable in program.variables:
        # Without a bound of its own, some readers take a whole variable for a yes/no choice.
        bound = "BV" if variable.kind is Kind.BINARY else "FR" if variable.free else "PL"
        yield f" {bound} BND {variable.name}"
    yield "ENDATA"
