"""Programs derived from a program, for the questions that are asked about it."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from prosolve.lp.number import ONE, ZERO, Number
from prosolve.lp.program import Constraint, Kind, Objective, Operator, Program, Variable


def is_continuous(program: Program) -> bool:
    return all(variable.kind is Kind.CONTINUOUS for variable in program.variables)


def closed_rows(program: Program) -> tuple[Constraint, ...]:
    """The constraints as the solver takes them: none is strict."""
    rows = []
    for row in program.constraints:
        lower, upper = program.closed(row)
        operator: Operator = "<=" if lower is None else ">=" if upper is None else "="
        value = upper if lower is None else lower
        limit = row.limit if value == row.limit.value else Number(value or Fraction(0))
        rows.append(replace(row, operator=operator, limit=limit))
    return tuple(rows)


def relaxed(program: Program) -> Program:
    """With every amount continuous. A yes/no choice gets a row, after the others, for its cap."""
    binary = (v.name for v in program.variables if v.kind is Kind.BINARY)
    caps = (Constraint(f"{name}_cap", {name: ONE}, "<=", ONE) for name in binary)
    variables = tuple(replace(v, kind=Kind.CONTINUOUS) for v in program.variables)
    return Program(variables, program.objective, (*closed_rows(program), *caps))


def total(terms: Mapping[str, Number], values: Mapping[str, float]) -> float:
    return sum(float(number.value) * values[name] for name, number in terms.items())


def dual(program: Program) -> Program:
    """Of a continuous program. A row that points the other way is negated first."""
    goal = program.objective
    usual = "<=" if goal.direction == "maximize" else ">="
    rows: dict[str, tuple[Constraint, int]] = {}
    for row in closed_rows(program):
        name = f"y_{row.label}"
        while name in rows:
            name += "_"
        rows[name] = row, 1 if row.operator in (usual, "=") else -1

    def signed(numbers: dict[str, Number]) -> dict[str, Number]:
        return {name: Number(n.value * rows[name][1]) for name, n in numbers.items() if n.value}

    return Program(
        tuple(Variable(name, free=row.operator == "=") for name, (row, _) in rows.items()),
        Objective(
            "minimize" if goal.direction == "maximize" else "maximize",
            signed({name: row.limit for name, (row, _) in rows.items()}),
            goal.constant,
        ),
        tuple(
            Constraint(
                v.name,
                signed({name: row.terms.get(v.name, ZERO) for name, (row, _) in rows.items()}),
                "=" if v.free else ">=" if usual == "<=" else "<=",
                goal.terms.get(v.name, ZERO),
            )
            for v in program.variables
        ),
    )
