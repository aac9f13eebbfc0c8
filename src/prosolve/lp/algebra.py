"""A program printed as algebra. `readers.typed` parses it back."""

from collections.abc import Mapping

from prosolve.lp.number import ZERO, Number, format_exact
from prosolve.lp.program import Constraint, Kind, Objective, Program

KEYWORDS = frozenset(
    "max maximize maximise min minimize minimise subject such st and where with are is "
    "integer integers int binary free unrestricted continuous nonnegative sqrt".split()
)
"""Words of the grammar, which cannot name a variable or a constraint."""
NONNEGATIVE = "nonnegative"


def format_program(program: Program) -> str:
    lines = [format_objective(program.objective), "subject to"]
    lines += [f"  {c.label}: {format_constraint(c)}" for c in program.constraints]
    for kind in Kind:
        if names := [v.name for v in program.variables if v.kind is kind]:
            lines.append(f"{kind} {', '.join(names)}")
    if names := [v.name for v in program.variables if v.free]:
        lines.append(f"free {', '.join(names)}")
    # Beside a row such as "x >= -5", the usual sign no longer goes without saying.
    in_question = {name for c in program.constraints if points_below_zero(c) for name in c.terms}
    if names := [v.name for v in program.variables if v.name in in_question and not v.free]:
        lines.append(f"{NONNEGATIVE} {', '.join(names)}")
    return "\n".join(lines)


def points_below_zero(constraint: Constraint) -> bool:
    """Whether this bounds one variable in a way that suggests negative values."""
    values = [number.value for number in constraint.terms.values()]
    if len(values) != 1 or not values[0]:
        return False
    is_cap = constraint.operator != "=" and constraint.operator.startswith("<") == (values[0] > 0)
    return constraint.limit.value / values[0] < 0 or (is_cap and not constraint.limit.value)


def format_objective(objective: Objective) -> str:
    return f"{objective.direction} {_format_sum(objective.terms, objective.constant)}"


def format_constraint(constraint: Constraint) -> str:
    return f"{_format_sum(constraint.terms)} {constraint.operator} {constraint.limit}"


def _format_sum(terms: Mapping[str, Number], constant: Number = ZERO) -> str:
    parts = [
        (
            number.value,
            name if abs(number.value) == 1 else f"{format_exact(abs(number.value))} {name}",
        )
        for name, number in terms.items()
    ]
    if constant.value or not parts:
        parts.append((constant.value, format_exact(abs(constant.value))))
    (first_value, first), *rest = parts
    signed = (f" {'-' if value < 0 else '+'} {part}" for value, part in rest)
    return ("-" if first_value < 0 else "") + first + "".join(signed)
