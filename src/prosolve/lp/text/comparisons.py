"""Comparing words. They only raise doubts about a reading; they never make a constraint."""

import re
from typing import Literal

from prosolve.lp.number import Span

_COMPARISON = re.compile(
    r"\b(?:at (?:the )?(?:least|most)|exceeds?|outnumbers?|only if|"
    r"(?:more|less|fewer|greater|larger|smaller|higher|lower)\b[^.;:\n]{0,60}? than|"
    r"as (?:many|much)\b(?![^.;:\n]{0,60}?as (?:possible|\w+ can))[^.;:\n]{0,60}? as)\b|[<>≤≥]",
    re.IGNORECASE,
)
_BEFORE_NUMBER = re.compile(
    r"\b(?:(?P<floor>at least|a minimum of|no (?:less|fewer) than)"
    r"|at most|a maximum of|no more than|(?:can|must |should |may )not exceed)[ \\$£€₹]{1,5}$",
    re.IGNORECASE,
)


def comparisons(text: str) -> list[Span]:
    return [Span(*match.span()) for match in _COMPARISON.finditer(text)]


def plain_direction(text: str, number: Span) -> Literal["<", ">"] | None:
    """Which way a number bounds, where the words just before it leave no room for doubt."""
    words = _BEFORE_NUMBER.search(text, max(0, number.start - 25), number.start)
    if words is None:
        return None
    return ">" if words["floor"] else "<"
