"""Cutting typed algebra into the pieces that the grammar reads one at a time."""

import re
from collections.abc import Iterator

from prosolve.lp.number import Span

DIRECTION = re.compile(r"(?<![^\W\d])(max|min)(?:imi[sz](?:e|es|ing)|imum)?\b\.?", re.IGNORECASE)

_LATEX = {
    r"\\le(?:q(?:slant)?)?(?![a-z])": "<=",
    r"\\ge(?:q(?:slant)?)?(?![a-z])": ">=",
    r"\\(?:cdot|times)": "*",
    r"\\[dt]frac": r"\frac",
    r"\\\\": ";",
    r"\\in\s*\\mathbb\s?\{?Z\}?(?:[_^]\{?\+\}?)?|∈\s?[Zℤ]\+?": " int",
    r"(?:\\in|∈|\bin)\s*\\?\{\s?0,\s?1\s?\\?\}": " binary",
    r"\\(?:begin|end)\{\w+\*?\}(?:\{[lcr]+\})?|\\(?:q?quad|left|right|displaystyle|[,;!()\[\] ])"
    r"|\\(?=m[ai][xn]|%)|[$&`]|\*\*(?!\s?\d)": "",
}
_LATEX_TEXT = re.compile(r"\\(?:text\w*|math(?:rm|bf|it))\{([^{}]*)\}")
_SEPARATOR = re.compile(
    r"""\b(?:subject(?:ed)?\s+to|such\s+that|s\.\s?t\b\.?|st|and|where|with)(?![^\W\d]):?
    | [;?] | (?<!\d),|,(?!\d{3}(?!\d)) | \.(?=\s|$)
    | (?<![-+*=<>≤≥\s])\s*\n(?!\s*[+=<>≤≥])
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LIST_MARK = re.compile(
    r"""^\ *(?:\(?\w{1,3}\)|\d{1,3}\.|[*•])(?=\ ) | (?:\.{2,}|…|\ \ )\s*\(\w{1,3}\)(?=\ *$)
    | \b(?:\AQ|question|problem|exercise|example|chapter|part)[.\ \#]{0,2}\d+(?:\.\d+)*\b(?=[.:)]|\ *$|\ [a-z(])[.:)]?
    | [(\[]\d+\ ?(?:marks?|points?|pts)[)\]] | \b(?:two|2)[-\ ]phase
    | \b\w+\ decimal\ places?""",
    re.MULTILINE | re.VERBOSE | re.IGNORECASE,
)
_DIRECTION_ALONE = re.compile(r"\b(max|min|m(?:ax|in)imi[sz]e)\b(?:\.|:? *\n)", re.IGNORECASE)
_DASH = re.compile(r"^ *- ", re.MULTILINE)


def without_markup(text: str) -> tuple[str, list[Span]]:
    """The text with LaTeX and list marks blanked, at the same offsets; and where the marks were."""
    text = _LATEX_TEXT.sub(lambda match: f"{match[1]} ".rjust(len(match[0])), text)
    for pattern, plain in _LATEX.items():
        for match in re.finditer(pattern, text):
            if len(plain) <= len(match[0]):
                text = text[: match.start()] + plain.ljust(len(match[0])) + text[match.end() :]
    text = _DIRECTION_ALONE.sub(lambda match: match[1].ljust(len(match[0])), text)
    marks = [Span(*match.span()) for match in _LIST_MARK.finditer(text)]
    return _LIST_MARK.sub(lambda match: " " * len(match[0]), text), marks


def leading_dashes(text: str) -> list[Span]:
    """Dashes that start a line and stand apart: each may be a bullet or a minus sign."""
    return [Span(match.end() - 2, match.end() - 1) for match in _DASH.finditer(text)]


def split_pieces(text: str) -> Iterator[Span]:
    start = 0
    for border in [*_SEPARATOR.finditer(text), None]:
        end = border.start() if border else len(text)
        if piece := text[start:end].strip():
            first = text.index(piece, start)
            yield Span(first, first + len(piece))
        start = border.end() if border else end
