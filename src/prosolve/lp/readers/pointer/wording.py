"""A second opinion on each number, from the words around it alone.

The network sees the whole problem, and sometimes trusts what such problems usually say over what
this one does. A linear model of nearby words has no such habits, so the two err differently.
"""

import re
import zlib
from bisect import bisect_left
from pathlib import Path

import numpy as np

from prosolve.errors import InputError
from prosolve.lp.number import Span
from prosolve.lp.readers.pointer.outputs import NODE_HEADS
from prosolve.runtime.onnx import Floats

WORDING = "wording.npy"
FEATURES = 2**17
HEADS = ("role", "operator")
"""The node heads that it has a say in. They come first among the linker's outputs."""
WIDTH = NODE_HEADS[HEADS[-1]].stop

_WORD = re.compile(r"\d[\d,.]*\d|\d|[^\W\d_]+|[^\s$\\{}_]|\n")
_BEFORE, _AFTER = 24, 6


class Words:
    def __init__(self, text: str) -> None:
        found = list(_WORD.finditer(text.lower()))
        self.starts = [word.start() for word in found]
        self.words = [w[0] if w[0] == "0" or not w[0][0].isdigit() else "#" for w in found]

    def features(self, span: Span) -> list[int]:
        """Runs of one to three words in its sentence, each with roughly how far away it is."""
        first, end = (bisect_left(self.starts, offset) for offset in span)
        names = ["own " + " ".join(self.words[first:end])]
        sides = self.words[max(0, first - _BEFORE) : first][::-1], self.words[end : end + _AFTER]
        for side, words in zip("<>", sides, strict=True):
            words = words[: words.index(".") + 1] if "." in words else words
            for at in range(len(words)):
                distance = at if at < 2 else 2 if at < 5 else 3 if at < 11 else 4
                names += (f"{side}{distance} {' '.join(words[at : at + n])}" for n in (1, 2, 3))
        return [zlib.crc32(name.encode()) % FEATURES for name in dict.fromkeys(names)]


class WordingModel:
    def __init__(self, folder: Path) -> None:
        try:
            self.weights = np.load(folder / WORDING, allow_pickle=False).reshape(FEATURES, WIDTH)
        except (OSError, ValueError, EOFError):
            raise InputError(f"{folder / WORDING} is missing or damaged") from None

    def scores(self, words: Words, span: Span) -> Floats:
        scores: Floats = self.weights[words.features(span)].sum(0, dtype=np.float32)
        return scores
