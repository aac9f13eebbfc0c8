"""The one form of a linear or mixed-integer program, whichever reader produced it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from typing import Literal

from prosolve.lp.number import ZERO, Number, Span

Operator = Literal["<=", ">=", "=", "<", ">"]
Direction = Literal["maximize", "minimize"]


class Kind(StrEnum):
    CONTINUOUS = "continuous"
    INTEGER = "integer"
    BINARY = "binary"


@dataclass(frozen=True, slots=True)
class Variable:
    """A decision. It is never negative unless it is `free`."""

    name: str
    kind: Kind = Kind.CONTINUOUS
    free: bool = False
    spans: tuple[Span, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Objective:
    direction: Direction
    terms: Mapping[str, Number]
    constant: Number = ZERO
    span: Span | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Constraint:
    label: str
    terms: Mapping[str, Number]
    operator: Operator
    limit: Number
    span: Span | None = field(default=None, compare=False)
    """The phrase that states the constraint."""


@dataclass(frozen=True, slots=True, eq=False)
class Program:
    """Two programs are equal when their mathematics and names are, whatever their spans."""

    variables: tuple[Variable, ...]
    objective: Objective
    constraints: tuple[Constraint, ...]

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Program)
            and set(self.variables) == set(other.variables)
            and (self.objective, self.constraints) == (other.objective, other.constraints)
        )

    def __str__(self) -> str:
        from prosolve.lp.algebra import format_program

        return format_program(self)

    @property
    def rows(self) -> tuple[Objective | Constraint, ...]:
        return self.objective, *self.constraints

    def with_kind(self, kind: Kind) -> "Program":
        """The same program with every variable of one kind. Yes/no choices stay as they are."""
        variables = (v if v.kind is Kind.BINARY else replace(v, kind=kind) for v in self.variables)
        return replace(self, variables=tuple(variables))

    def closed(self, constraint: Constraint) -> tuple[Fraction | None, Fraction | None]:
        """The lowest and highest value that a constraint allows its terms; None is no bound.

        Over whole variables a strict comparison moves to the next value that the terms can take.
        Over continuous ones there is no such value, so the limit itself is allowed.
        """
        limit = constraint.limit.value
        if constraint.operator in ("<", ">") and self.is_whole(constraint):
            scale = math.lcm(*(n.value.denominator for n in constraint.terms.values()))
            below = constraint.operator == "<"
            nearest = math.ceil(limit * scale) - 1 if below else math.floor(limit * scale) + 1
            limit = Fraction(nearest, scale)
        return (
            None if constraint.operator.startswith("<") else limit,
            None if constraint.operator.startswith(">") else limit,
        )

    def is_whole(self, constraint: Constraint) -> bool:
        return all(v.kind != Kind.CONTINUOUS for v in self.variables if v.name in constraint.terms)
