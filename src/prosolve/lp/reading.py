"""What every reader returns."""

from dataclasses import dataclass

from prosolve.lp.number import Span
from prosolve.lp.phrasing import phrase
from prosolve.lp.program import Program
from prosolve.lp.solver import Solution


@dataclass(frozen=True, slots=True)
class Doubt:
    """A reason not to trust a reading, and the characters of the text that it is about."""

    message: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Reading:
    program: Program | None
    doubts: tuple[Doubt, ...] = ()
    explained: tuple[Span, ...] = ()
    """Stretches whose numbers need not be in the program: names, labels and zeros."""
    set_aside: tuple[Span, ...] = ()
    """Numbers that the reader recognised as playing no part."""
    confidence: float | None = None
    """How likely a learned reader finds its whole reading."""
    rivals: tuple[tuple[Doubt, Program], ...] = ()
    """Other readings, each with the doubt to raise if it has another answer."""
    rival_kinds: tuple[tuple[Doubt, Program], ...] = ()
    """The same for whole against continuous amounts, which the user may settle."""
    solution: Solution | None = None
    """If the reader has had the program solved already."""


def quote(text: str, span: Span) -> str:
    words = phrase(text, span)
    return f'"{words}"' if len(words) <= 60 else f'"{words[:57]}..."'
