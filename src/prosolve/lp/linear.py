"""Linear expressions, as readers build them on the way to a program."""

from collections.abc import Container
from dataclasses import dataclass, field

from prosolve.lp.number import ZERO, Number, Span
from prosolve.lp.program import Constraint, Direction, Objective, Operator


@dataclass(frozen=True, slots=True)
class Linear:
    terms: dict[str, Number] = field(default_factory=dict)
    constant: Number | None = None

    def __add__(self, other: "Linear") -> "Linear":
        terms = dict(self.terms)
        for name, number in other.terms.items():
            terms[name] = terms[name] + number if name in terms else number
        if self.constant and other.constant:
            return Linear(terms, self.constant + other.constant)
        return Linear(terms, self.constant or other.constant)

    def __neg__(self) -> "Linear":
        return Linear({v: -n for v, n in self.terms.items()}, self.constant and -self.constant)

    def __sub__(self, other: "Linear") -> "Linear":
        return self + -other

    def times(self, factor: Number) -> "Linear":
        terms = {name: number * factor for name, number in self.terms.items()}
        return Linear(terms, self.constant and self.constant * factor)

    def only(self, names: Container[str]) -> "Linear":
        return Linear({v: n for v, n in self.terms.items() if v in names}, self.constant)

    def as_constraint(self, label: str, operator: Operator, span: Span | None) -> Constraint:
        """The constraint `self operator 0`."""
        limit = -self.constant if self.constant else ZERO
        return Constraint(label, self._nonzero_terms(), operator, limit, span)

    def as_objective(self, direction: Direction, span: Span | None) -> Objective:
        return Objective(direction, self._nonzero_terms(), self.constant or ZERO, span)

    def _nonzero_terms(self) -> dict[str, Number]:
        return {name: number for name, number in self.terms.items() if number.value}
