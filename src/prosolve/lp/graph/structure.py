"""The general form of a reading: items, the numbers that multiply them, and statements.

Everything is named by a span of the text: an item by its first mention, a factor by its number.
Marks in a training problem and the network's output both become a `Graph`.
"""

from dataclasses import dataclass, field

from prosolve.lp.number import Span
from prosolve.lp.program import Kind
from prosolve.lp.text.numerals import Numeral

Links = dict[Span, int]
"""Items and factors that are added (+1) or subtracted (-1).

Items of one index and one sign are added up. Items of two indices select their pairs.
"""

OPERATORS = ("<=", ">=", "=", "<", ">", "within")
DIRECTIONS = ("maximize", "minimize")
REFUSALS = ("nonlinear", "missing-data", "no-objective", "several", "unsupported", "not-lp")


@dataclass(slots=True)
class Item:
    mentions: list[Span]
    index: int = 0
    kind: Kind = Kind.CONTINUOUS
    kind_chance: float = 1.0


@dataclass(slots=True)
class Factor:
    """A number times its operands. With no operands it is a constant."""

    numeral: Numeral
    operands: Links = field(default_factory=dict)
    inverse: bool = False
    quantity: int | None = None
    """Factors that measure the same thing, such as hours of sanding, share a value here."""


@dataclass(slots=True)
class Statement:
    """`members operator 0`, or with a direction as the operator, the objective."""

    anchor: Span
    operator: str
    members: Links = field(default_factory=dict)
    each_item: list[Span] = field(default_factory=list)
    """Gives a row for each of these items, in which the added members count that item alone."""
    each_quantity: bool = False
    """Gives a row for each quantity among the added members."""
    implied_one: bool = False
    """The right side is a 1 that words imply, as in "not both"."""


@dataclass(slots=True)
class Graph:
    items: dict[Span, Item]
    factors: dict[Span, Factor]
    statements: list[Statement]
    objective: Statement
