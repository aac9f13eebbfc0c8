"""Plain spacing for a text, and its sentences. Offsets never change."""

import re
from bisect import bisect_right

from prosolve.lp.number import Span

_ODD_SPACE = re.compile(r"[^\S\n\t ]|[\u200b\ufeff]")
# A backslash and an "n" is a line break that was pasted from a string, unless it starts LaTeX.
_LINE_BREAK = re.compile(r"\r\n|\\n(?!eq?\b|u\b|ot\b|ewline|onumber)")
# A line break before a small letter or a number with words after it is a hard wrap.
_SENTENCE_END = re.compile(
    r"(?<!\bRs)(?<!\bsq)(?<!\be\.g)(?<!\bi\.e)(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bNo)"
    r"[.?!]+(?=$|\s+[^\sa-z]|[-A-Z]|\s+[a-z]+\s[a-z])|\n"
)
_HARD_WRAP = re.compile(
    r"^(?=.{50})(?!.*(?:[\t|<>=≤≥]|\S   )|(?:max|min)imize "
    r"|(?:continuous|integer|binary|free) \w+,).*[^\s.:?!] ?(\n)(?= *[^\s\-*•|#])",
    re.M,
)
_LIST_NUMBER = re.compile(r" *\(?\w{1,2}[.)] ")


def plain_spacing(text: str) -> str:
    """The text with every odd space made plain, and lines that were only wrapped joined again."""
    text = _LINE_BREAK.sub(" \n", text).replace("\r", "\n")
    text = _ODD_SPACE.sub(" ", text)
    return _HARD_WRAP.sub(_unwrap, text)


def _unwrap(line: re.Match[str]) -> str:
    following = line.string[line.end() :].lstrip(" ")
    last_word = line[0].split()[-1]
    runs_on = following[0].islower() or last_word.lower() in _OPEN_ENDED or last_word.endswith(",")
    runs_on |= following[0] in "$£€0123456789" and last_word.isalpha()
    if runs_on and not _LIST_NUMBER.match(following):
        return line[0][:-1] + " "
    return line[0]


_OPEN_ENDED = frozenset("a an the of and or to for in on at per each than is are with by".split())


class Sentences:
    """Where the sentences and lines of a text begin."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.starts = [0, *(match.end() for match in _SENTENCE_END.finditer(text))]

    def around(self, span: Span) -> Span:
        """The sentence that holds a span, without the space around it."""
        position = bisect_right(self.starts, span.start)
        start = self.starts[position - 1]
        end = max(span.end, [*self.starts, len(self._text)][position])
        sentence = self._text[start:end]
        return Span(end - len(sentence.lstrip()), start + len(sentence.rstrip()))
