"""Blanking LaTeX, Markdown, comments and numbering. Offsets never change."""

import re
from dataclasses import dataclass

from prosolve.lp.number import Span
from prosolve.lp.readers.typed.grammar import NAME

_SYMBOLS = str.maketrans("−–‐‑×·⋅∗÷⁄≦⩽≧⩾＜＞＝＋－，；：（）\t", "----****//≤≤≥≥<>=+-,;:() ", "")
_COMMENT = re.compile(r"/\*(?:(?!/\*).)*?\*/|(?<!:)//[^\n]*|^\\[ *][^\n\\]*\\?$", re.M | re.S)
_WRAPPED = (
    re.compile(r"\\(?:text\w{0,4}|mbox|operatorname|math(?:rm|bf|it))\{([^{}]*)\}"),
    re.compile(r"(?<![\w)])\*\*(?=\S)([^\n*]{1,200})(?<=\S)\*\*"),
)
# Each replacement is no longer than the shortest text that it replaces.
_REWRITES = [
    (re.compile(pattern, re.MULTILINE), plain)
    for pattern, plain in {
        r"\\\\(?:\[\w+\])?": ";",
        r"\\le(?:q(?:slant|q)?)?(?![a-z])|&le;": "≤",
        r"\\ge(?:q(?:slant|q)?)?(?![a-z])|&ge;": "≥",
        r"&lt;(?!=)|\\lt\b": "<",
        r"&gt;(?!=)|\\gt\b": ">",
        r"&lt;=": "≤",
        r"&gt;=": "≥",
        r"\\neq?\b|[!~]=|<>": "≠",
        r"\\[lc]?dots\b|\.{2,}+|⋯": "…",
        r"\\(?:cdot|times)": "*",
        r"\\[dt]frac": r"\frac",
        r"\\in\b": "∈",
        r"\\forall\b": "∀",
        r"\\infty\b": "inf",
        r"\\mathbb ?\{?Z\}?": "ℤ",
        r"\\mathbb ?\{?N\}?": "ℕ",
        r"\\mathbb ?\{?R\}?": "ℝ",
        r"\\?\{ ?0, ?1 ?\\?\}|\b0 or 1\b(?!\.\d)": "𝔹",
        r"(?<=max|min)(?:\\limits)?_(?:\{[\w, ]*\}|[a-z]\b)": "",
        r"\\(?:begin|end)\{\w+\*?\}(?:\{[lcr\d ]+\})?|\\(?:tag|label|hspace)\{[^{}]*\}"
        r"|\\(?:q?quad|left|right|displaystyle|nonumber)(?![a-z])|\\[,;:!()\[\] $]"
        r"|\\(?=m[ai][xn]|[%{](?!\d))|```\w*|[$€₹&`~]|£(?=\d)|^(?:#+|\{)(?= )": "",
        # The arguments of "f(x, y) =" only repeat the variables.
        r"(?<=\b[fFgzZPC])\( ?[a-zA-Z][\w{}, …]{0,60}\)(?= *=)": "",
    }.items()
]
_ARROW = re.compile(r"(?:-?->|→|\\to\b|\\rightarrow)(?= *\\?(?i:max|min))")
_SUBSCRIPT_PAIR = re.compile(r"(?<=\w)(_\{|\[)(\w+),(?=\w+[}\]])")
_NUMBERING = re.compile(
    r"""^\ *+(?:\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})\)|\d{1,3}\.|[*•])(?=\ )
    | (?<=[.?:]\ )\(?[a-h]\)(?=\ )
    | …[.\ ]{0,9}\(\w{1,3}\)(?=[\ ,;.]*+$) | -{2,9}\ ?\(\w{1,3}\)(?=[\ ,;.]*+$)
    | \b(?:q|question|problem|exercise|example|chapter|part|step|constraint)[.\ \#]{0,2}
      \d+(?:\.\d+)*+\b(?=[.:)]|\ *+$|\ [a-z(]|\ -\ )(?<!q\d)(?<!q\d\d)
    | (?<=\w\ )(?:(?<=type\ )|(?<=product\ )|(?<=machine\ )|(?<=plant\ ))\d\b(?![.,]\d)
      (?!\ *+[-+*/<>=≤≥(]|\ *+\w\d*\b)
    | \A\s*+q\d+\b(?=[.:)])
    | [(\[]\d+\ ?(?:marks?|points?|pts)[)\]] | \b(?:two|2)[-\ ]phase | \b\w+\ decimal\ places?
    | ^[-=_*]{3,}+\ *+$""",
    re.MULTILINE | re.VERBOSE | re.IGNORECASE,
)
_EQUATION_NUMBER = re.compile(
    r"(?<=[\w)] )\((\d{1,2})\)(?= *+(?:[,;.\n]|$)| [a-z])|(?<=  )\((\d\d?)\)"
)
_INDEX_RANGE = re.compile(
    r"""(?:\bfor\ (?:all\ |each\ |every\ )?|∀\ {0,9}|(?<=[,(])\ {0,9})[ijk](?:,\ ?[jk])?\b
    (?:\ *+[=∈]\ *+\{?(?P<range>\d+(?:[\ ,…]++(?:to\ )?(?:\d+|[nm])\b)++)[\ \\]*+\}?)?
    (?=\)|\ *+(?:[;.\n]|$))\)?""",
    re.VERBOSE,
)
_DASHED_LINES = re.compile(r"(?:^ *+[-–] .*\n?)+", re.MULTILINE)
_DASH = re.compile(r"^( *)[-–](?= )", re.MULTILINE)
_SURE_BULLET = re.compile(r"^ *+[-–] +(?:[-$`*\\]|[^\W\d]{2,} [^\W\d]|[^\n:<>=≤≥]*+:)", re.M)
_DASHED_SIGN = re.compile(rf"^ *+[-–] +{NAME}(?:, ?{NAME})* ?(?:>=|≥) ?0\W*$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Source:
    original: str
    text: str
    """The original without its markup."""
    blanked: list[Span]
    """Comments and numbering, whose numbers play no part."""
    ranges: list[tuple[Span, str]]
    """Each "for i = 1, ..., 3" that was blanked, with its list of indices."""


def without_markup(original: str) -> Source:
    blanked: list[Span] = []

    def blank(match: re.Match[str]) -> str:
        blanked.append(Span(*match.span()))
        return " " * len(match[0])

    text = _COMMENT.sub(blank, original)
    text = _DASHED_LINES.sub(_without_bullets, text).translate(_SYMBOLS)
    for pattern in _WRAPPED:
        text = pattern.sub(_unwrap, text)
    text = _SUBSCRIPT_PAIR.sub(r"\1\2_", text).replace(r"\%", "% ")
    text = _ARROW.sub(lambda arrow: "," + blank(arrow)[1:], text)
    for pattern, plain in _REWRITES:
        text = _rewrite(pattern, plain, text)
    text = _NUMBERING.sub(blank, text)
    # "<= 4 (2)" is an equation number only where the numbers count up; else it may be a product.
    numbers = [int(match[1] or match[2]) for match in _EQUATION_NUMBER.finditer(text)]
    if numbers and numbers == list(range(numbers[0], numbers[0] + len(numbers))):
        text = _EQUATION_NUMBER.sub(blank, text) if len(numbers) > 1 or numbers == [1] else text
    ranges = []
    for match in _INDEX_RANGE.finditer(text):
        if match["range"] or match[0].startswith(("for", "∀")):
            ranges.append((Span(*match.span()), match["range"] or ""))
            start = match.start() - (text[match.start() - 1] == "(")
            blank(match)
            text = text[:start] + " " * (match.end() - start) + text[match.end() :]
    return Source(original, text, blanked, ranges)


def _rewrite(pattern: re.Pattern[str], plain: str, text: str) -> str:
    return pattern.sub(lambda match: plain.rjust(len(match[0])), text)


def _unwrap(match: re.Match[str]) -> str:
    return (" " * (match.start(1) - match.start()) + match[1]).ljust(len(match[0]))


def _without_bullets(lines: re.Match[str]) -> str:
    """A dash may be a minus sign, so it goes only where a neighbour shows that this is a list."""
    is_several = "\n" in lines[0].strip()
    if _SURE_BULLET.search(lines[0]) or (is_several and _DASHED_SIGN.search(lines[0])):
        return _DASH.sub(r"\1 ", lines[0])
    return lines[0]
