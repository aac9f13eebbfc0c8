"""The options-only baseline: how well the right option shows without the question."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from prosolve.puzzle.question import Question

_FEATURES = 2**16
_GRAM_LENGTHS = (2, 3, 4)
_STEPS, _RATE, _PENALTY = 60, 0.1, 1.0


@dataclass(frozen=True, slots=True)
class OptionsOnly:
    """A softmax over the options, linear in their hashed character n-grams."""

    weights: NDArray[Any]

    @classmethod
    def fit(cls, questions: Sequence[Question]) -> Self:
        rows, columns, values = _features([c for q in questions for c in q.choices])
        owners = np.repeat(np.arange(len(questions)), [len(q.choices) for q in questions])
        right = np.array([at == q.answer for q in questions for at in range(len(q.choices))])
        weights, squares = np.zeros(_FEATURES), np.full(_FEATURES, 1e-8)
        for _ in range(_STEPS):  # AdaGrad, since most n-grams are rare.
            odds = np.exp(np.bincount(rows, weights[columns] * values))
            errors = odds / np.bincount(owners, odds)[owners] - right
            gradient = np.bincount(columns, errors[rows] * values, _FEATURES) + _PENALTY * weights
            squares += gradient**2
            weights -= _RATE * gradient / np.sqrt(squares)
        return cls(weights.astype(np.float16))

    def pick(self, question: Question) -> int:
        rows, columns, values = _features(question.choices)
        return int(np.bincount(rows, self.weights[columns] * values).argmax())


def _features(options: Sequence[str]) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """A sparse matrix with a row of length 1 for each option."""
    grams = [
        {
            zlib.crc32(padded[start : start + length]) % _FEATURES
            for length in _GRAM_LENGTHS
            for start in range(len(padded) - length + 1)
        }
        for padded in (f" {option.lower()} ".encode() for option in options)
    ]
    counts = np.array([len(own) for own in grams])
    rows = np.repeat(np.arange(len(options)), counts)
    return rows, np.array([gram for own in grams for gram in own]), counts[rows] ** -0.5
