"""A program as versioned JSON. Unlike its algebra, this keeps every number's source."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, get_args

from prosolve.errors import InputError
from prosolve.lp.number import Number, Span
from prosolve.lp.program import Constraint, Direction, Kind, Objective, Operator, Program, Variable

FORMAT_VERSION = 1


def program_to_json(program: Program) -> dict[str, Any]:
    objective = program.objective
    return {
        "format_version": FORMAT_VERSION,
        "variables": [
            {
                "name": v.name,
                "kind": v.kind.value,
                "free": v.free,
                "spans": list(map(list, v.spans)),
            }
            for v in program.variables
        ],
        "objective": {
            "direction": objective.direction,
            "terms": _terms_to_json(objective.terms),
            "constant": _number_to_json(objective.constant),
            "span": objective.span and list(objective.span),
        },
        "constraints": [
            {
                "label": constraint.label,
                "terms": _terms_to_json(constraint.terms),
                "operator": constraint.operator,
                "limit": _number_to_json(constraint.limit),
                "span": constraint.span and list(constraint.span),
            }
            for constraint in program.constraints
        ],
    }


def program_from_json(data: Mapping[str, Any]) -> Program:
    try:
        version = data["format_version"]
        program = _program(data) if version <= FORMAT_VERSION else None
    except (KeyError, TypeError, ValueError, AttributeError, ZeroDivisionError) as error:
        raise InputError(f"the saved program is damaged: {error!r}") from None
    if program is None:
        raise InputError(
            f"the saved program has format {version}, and this release reads up to "
            f"{FORMAT_VERSION}: upgrade prosolve"
        )
    return program


def _program(data: Mapping[str, Any]) -> Program:
    variables = tuple(
        Variable(v["name"], Kind(v["kind"]), v["free"], _spans(v["spans"]))
        for v in data["variables"]
    )
    names = {variable.name for variable in variables}

    def terms(row: Mapping[str, Any]) -> dict[str, Number]:
        return {_one_of(name, names): _number(number) for name, number in row["terms"].items()}

    goal = data["objective"]
    direction = _one_of(goal["direction"], get_args(Direction))
    objective = Objective(direction, terms(goal), _number(goal["constant"]), _span(goal))
    constraints = tuple(
        Constraint(
            c["label"],
            terms(c),
            _one_of(c["operator"], get_args(Operator)),
            _number(c["limit"]),
            _span(c),
        )
        for c in data["constraints"]
    )
    return Program(variables, objective, constraints)


def _one_of(value: Any, allowed: set[str] | tuple[str, ...]) -> Any:
    if value not in allowed:
        raise ValueError(f"unknown {value}")
    return value


def _terms_to_json(terms: Mapping[str, Number]) -> dict[str, Any]:
    return {name: _number_to_json(number) for name, number in terms.items()}


def _number_to_json(number: Number) -> dict[str, Any]:
    return {"value": str(number), "spans": list(map(list, number.spans)), "working": number.working}


def _number(data: Mapping[str, Any]) -> Number:
    return Number(Fraction(data["value"]), _spans(data["spans"]), data["working"])


def _spans(pairs: list[list[int]]) -> tuple[Span, ...]:
    return tuple(Span(*pair) for pair in pairs)


def _span(row: Mapping[str, Any]) -> Span | None:
    return Span(*row["span"]) if row["span"] else None
