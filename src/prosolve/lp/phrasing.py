"""Values and phrases as reports show them."""

import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from prosolve.lp.number import Span

_WIDTH = 96


def format_value(value: float) -> str:
    """A short decimal, with the exact fraction where the decimal does not end."""
    decimal = format_decimal(value)
    fraction = Fraction(value).limit_denominator(1000)
    is_exact = abs(fraction - value) < 1e-9 < abs(float(decimal) - value)
    return f"{decimal} ({fraction})" if is_exact else decimal


def format_decimal(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".") if abs(value) >= 1e-3 else f"{value + 0:.6g}"


def format_values(values: Mapping[str, float]) -> str:
    return ", ".join(f"{name} = {format_value(value)}" for name, value in values.items())


def is_zero(difference: float, size: float = 1.0) -> bool:
    """Whether it is no more than the solver's noise on numbers of this size."""
    return math.isclose(difference, 0, abs_tol=1e-7 + 1e-9 * abs(size))


def phrase(text: str, span: Span | None) -> str:
    return " ".join(span.of(text).split()) if span else ""


def context(text: str, span: Span) -> str:
    """A span in brackets, with a few words of its line on each side."""
    before = text[max(0, span.start - 80) : span.start].rpartition("\n")[2].rpartition(". ")[2]
    after = text[span.end : span.end + 80].partition("\n")[0].partition(". ")[0]
    words = f"{' '.join(before.split(' ')[-5:])}[{span.of(text)}]{' '.join(after.split(' ')[:5])}"
    return f'"{" ".join(words.split())}"'


def wrap(line: str, indent: int = 0) -> str:
    return textwrap.fill(
        line, _WIDTH, initial_indent=" " * indent, subsequent_indent=" " * (indent + 2)
    )


def columns(rows: Sequence[Sequence[str]], indent: int = 2) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        yield (" " * indent + "  ".join(cells)).rstrip()
