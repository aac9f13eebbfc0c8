"""The variables of a text: their spellings, and where each is mentioned."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from prosolve.lp.number import Span
from prosolve.lp.readers.typed.grammar import NAME

_NAME = re.compile(NAME)
_INDEXED = re.compile(r"(\D+)(\d[\d_]*)")
_INDEX_LETTERS = re.compile(r"_?[ijkn](?:_?[jk])?$")
_ARTICLE = re.compile(r"[aAI] (?!(?:is|are|be|and|or|must|should|can|cannot|has|may)\b)[^\W\d]{2}")


@lru_cache(maxsize=4096)
def key_of(written: str) -> str:
    """The same for "X1", "x_1", "x_{1}", "x[1]" and "x₁"."""
    return re.sub(r"(?<=\D)_(?=\d)", "", _tidy(written).casefold())


def _tidy(written: str) -> str:
    return re.sub(r"[{}\]]", "", unicodedata.normalize("NFKC", written)).replace("[", "_")


class Names:
    """Variables by key, in the order of their first mention."""

    def __init__(self, text: str, mentions: Iterable[tuple[str, Span]]) -> None:
        self.text = text
        self.mentions: dict[str, list[Span]] = {}
        for key, span in sorted(mentions, key=lambda mention: mention[1]):
            self.mentions.setdefault(key, []).append(span)
        self._families: dict[str, list[str]] = {}
        for key in self.mentions:
            if indexed := _INDEXED.fullmatch(key):
                self._families.setdefault(indexed[1], []).append(key)

    def __contains__(self, key: str) -> bool:
        return key in self.mentions

    def spelling(self, key: str) -> str:
        return _tidy(self.mentions[key][0].of(self.text))

    def family(self, key: str) -> list[str]:
        """x1, x2 and so on, for "x_i" or the vector "x"."""
        return self._families.get(_INDEX_LETTERS.sub("", key)) or self._families.get(key, [])

    def between(self, first: str, last: str) -> list[str]:
        """What "x1, ..., x5" or "x1, ..., xn" stands for."""
        if not (indexed := _INDEXED.fullmatch(first)):
            return []
        family = sorted(self._families[indexed[1]], key=lambda key: (len(key), key))
        end = family.index(last) + 1 if last in family else 0
        return family[family.index(first) : len(family) if self.family(last) else end]

    def found_in(self, span: Span) -> list[tuple[str, Span]]:
        """The variables that a stretch of prose mentions."""
        return [
            (key, Span(*word.span()))
            for word in _NAME.finditer(self.text, *span)
            if (key := key_of(word[0])) in self and not _ARTICLE.match(self.text, word.start())
        ]


def index_of(key: str) -> str:
    return indexed[2] if (indexed := _INDEXED.fullmatch(key)) else ""
