"""The record of what decoding chose, and how likely the network found each choice."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prosolve.lp.number import Span


@dataclass(frozen=True, slots=True)
class Choice:
    question: str
    """What was decided, to follow "unsure": "whether {} is a limit". The braces take the span."""
    span: Span
    probability: float
    others: tuple[tuple[Any, float], ...] = ()
    """The next likeliest options, with their probabilities."""

    @property
    def key(self) -> tuple[str, Span]:
        return self.question, self.span


Forced = Mapping[tuple[str, Span], Any]
"""The options to take in place of the likeliest, by the key of their choice."""


def confidence(choices: list[Choice]) -> float:
    """The probability that every choice is right."""
    return math.prod(choice.probability for choice in choices)


def log_softmax(scores: NDArray[Any]) -> NDArray[Any]:
    shifted = scores - scores.max(-1, keepdims=True)
    result: NDArray[Any] = shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))
    return result
