"""A text as the encoder sees it: word pieces, and the layout that the tokenizer drops."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from prosolve.lp.text.layout import Sentences

Ints = NDArray[np.int64]

WINDOW = 512
_CONTEXT = 96  # Tokens at a window's inner edge that only serve as context.
SHAPES = 6 * 3
PLACES = ("stem", "sentence", "line", "column", "column_from_right")

_GAP = re.compile(r"(\n *\n\s*)|(\n\s*)|( *\t[ \t]*)|(  +)")
_CELL_BORDER = re.compile(r" *[\t|] *|  +")
_WORD_BORDER = re.compile(r" ")
_LATEX_NOISE = str.maketrans("\\{}", "   ")


@dataclass(frozen=True, slots=True)
class Tokens:
    ids: Ints
    shapes: Ints
    """The white space before each token, and its case."""
    starts: Ints
    ends: Ints
    places: Ints
    """A row for each token, and a column for each of `PLACES`."""

    def windows(self) -> list[tuple[Ints, slice]]:
        """The token positions of each encoder pass, and the part of its output that is kept."""
        count = len(self.ids)
        windows, done = [], 0
        while done < count:
            first = max(1, min(done - _CONTEXT, count - WINDOW + 1))
            last = min(first + WINDOW - 2, count - 1)
            stop = count if last == count - 1 else last - _CONTEXT
            positions = np.concatenate(([0], np.arange(first, last), [count - 1]))
            windows.append((positions, slice(done - first + 1, stop - first + 1)))
            done = stop
        return windows


def tokenize(tokenizer: Tokenizer, text: str) -> Tokens:
    """`text` must have plain spacing."""
    encoding = tokenizer.encode(text.translate(_LATEX_NOISE))
    offsets = encoding.offsets
    offsets[-1] = (len(text), len(text))
    starts, ends = np.array(offsets, dtype=np.int64).T
    pieces = [text[start:end] for start, end in offsets]

    gaps = (starts > np.roll(ends, 1)).astype(np.int64)
    for gap in _GAP.finditer(text):
        gaps[np.searchsorted(starts, gap.end())] = 1 + (gap.lastindex or 0)
    cases = [2 if len(p) > 1 and p.isupper() else int(p[:1].isupper()) for p in pieces]

    stems: dict[str, int] = {}
    line_starts, columns, from_right = _cells(text, starts)
    places = (
        [stems.setdefault(stem(piece), len(stems)) for piece in pieces],
        np.searchsorted(Sentences(text).starts, starts, side="right"),
        np.searchsorted(line_starts, starts, side="right"),
        columns,
        from_right,
    )
    ids = np.array(encoding.ids, dtype=np.int64)
    return Tokens(ids, gaps * 3 + cases, starts, ends, np.array(places, dtype=np.int64).T)


def stem(word: str) -> str:
    """Enough of a word to match its plural and its other endings."""
    word = word.lower()
    return word if len(word) < 3 else word.removesuffix("s").rstrip("eiy")[:5]


def _cells(text: str, starts: Ints) -> tuple[list[int], Ints, Ints]:
    """Where lines start, and each token's table column, counted from both ends of its line."""
    line_starts, borders, position = [], list[int](), 0
    for line in text.split("\n"):
        line_starts.append(position)
        first, last = len(line) - len(line.lstrip(" ")), len(line.rstrip(" "))
        border = _CELL_BORDER if _CELL_BORDER.search(line, first, last) else _WORD_BORDER
        if len(line) < 160:  # Longer lines are prose.
            borders += (position + match.end() for match in border.finditer(line, first, last))
        position += len(line) + 1
    before_line = np.searchsorted(borders, [*line_starts, position], side="left")
    lines = np.searchsorted(line_starts, starts, side="right") - 1
    before_token = np.searchsorted(borders, starts, side="right")
    return line_starts, before_token - before_line[lines], before_line[lines + 1] - before_token
