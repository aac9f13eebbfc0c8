"""What a model folder keeps of its training questions, so that its scores can be put in context."""

import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from prosolve.errors import InputError
from prosolve.puzzle.baseline import OptionsOnly
from prosolve.puzzle.overlap import Trigrams, trigrams
from prosolve.puzzle.question import Question

TRACES = "traces.npz"


@dataclass(frozen=True, slots=True)
class Traces:
    baseline: OptionsOnly
    seen: list[Trigrams]
    """Hashes, and not the questions' text."""

    @classmethod
    def of(cls, sets: Sequence[Sequence[Question]]) -> Self:
        """The baseline learns from the first set alone, as the others only help a model along."""
        return cls(OptionsOnly.fit(sets[0]), [trigrams(q) for own in sets for q in own])

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            with np.load(folder / TRACES, allow_pickle=False) as arrays:
                seen = np.split(arrays["trigrams"], np.cumsum(arrays["counts"])[:-1])
                return cls(OptionsOnly(arrays["baseline"]), [frozenset(s.tolist()) for s in seen])
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            raise InputError(f"{folder / TRACES} is missing or damaged") from None

    def save(self, folder: Path) -> None:
        np.savez_compressed(
            folder / TRACES,
            baseline=self.baseline.weights,
            trigrams=np.array([gram for grams in self.seen for gram in sorted(grams)], np.uint32),
            counts=np.array([len(grams) for grams in self.seen]),
        )
