"""Finding questions that repeat one another, by their word trigrams."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable

from prosolve.puzzle.question import Question

OVERLAP = 0.6
"""Two questions overlap when they share this much of the trigrams of the one to be scored."""
_FEWEST_TRIGRAMS = 5

Trigrams = frozenset[int]


def trigrams(question: Question) -> Trigrams:
    """A stem such as "Which of these is true?" says too little, so its options count too."""
    words = re.findall(r"\w+", question.text.casefold())
    if len(words) < _FEWEST_TRIGRAMS + 2:
        words += re.findall(r"\w+", " ".join(sorted(question.choices)).casefold())
    starts = range(max(1, len(words) - 2))
    return frozenset(zlib.crc32(" ".join(words[at : at + 3]).encode()) for at in starts)


def overlapping(
    trained: Iterable[Trigrams], scored: Iterable[Question]
) -> tuple[set[int], set[int]]:
    """The positions, among the trained and among the scored, of the questions that overlap."""
    wanted = list(map(trigrams, scored))
    holders = defaultdict(list)
    for position, grams in enumerate(wanted):
        for gram in grams:
            holders[gram].append(position)
    pairs = [
        (position, other)
        for position, grams in enumerate(trained)
        for other, count in Counter(at for gram in grams for at in holders.get(gram, ())).items()
        if count >= OVERLAP * len(wanted[other])
    ]
    return {position for position, _ in pairs}, {other for _, other in pairs}
