"""Exact numbers that remember where in the text they came from."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple


class Span(NamedTuple):
    """Character offsets into a text."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


def format_exact(value: Fraction) -> str:
    """A decimal where one ends, and otherwise a fraction."""
    if value.denominator == 1:
        return str(value.numerator)
    places = next((p for p in range(1, 31) if 10**p % value.denominator == 0), None)
    if places is None:
        return str(value)
    return f"{Decimal(f'{int(value * 10**places)}e-{places}'):f}"


@dataclass(frozen=True, slots=True)
class Number:
    """A value with its sources. Only the value counts for equality."""

    value: Fraction
    spans: tuple[Span, ...] = field(default=(), compare=False)
    working: str = field(default="", compare=False)
    """The arithmetic that gave the value, such as "34 * 60"; empty for a number as written."""

    def __str__(self) -> str:
        return format_exact(self.value)

    def __neg__(self) -> "Number":
        factor = self._as_factor()
        working = factor[1:] if factor.startswith("-") else f"-{factor}"
        return Number(-self.value, self.spans, self.working and working)

    def __add__(self, other: "Number") -> "Number":
        addend = other.working or str(other)
        joined = f"- {addend[1:]}" if addend.startswith("-") else f"+ {addend}"
        working = f"{self.working or self} {joined}"
        return Number(self.value + other.value, self.spans + other.spans, working)

    def __mul__(self, other: "Number") -> "Number":
        for unit, rest in ((self, other), (other, self)):
            if not unit.spans and abs(unit.value) == 1:
                return rest if unit.value == 1 else -rest
        working = f"{self._as_factor()} * {other._as_factor()}"
        return Number(self.value * other.value, self.spans + other.spans, working)

    def inverse(self) -> "Number":
        divisor = f"({self.working})" if self.working else str(self)
        return Number(1 / self.value, self.spans, f"1 / {divisor}")

    def _as_factor(self) -> str:
        outside_brackets = re.sub(r"\([^()]*\)", "", self.working)
        is_sum = " + " in outside_brackets or " - " in outside_brackets
        return f"({self.working})" if is_sum else self.working or str(self)


ZERO = Number(Fraction(0))
ONE = Number(Fraction(1))
