"""Telling each piece's algebra from the words that lead up to it."""

import re
from collections import Counter
from dataclasses import dataclass

from prosolve.lp.algebra import KEYWORDS
from prosolve.lp.number import Span
from prosolve.lp.readers.typed.grammar import (
    NAME,
    NOT_ALGEBRA,
    NOT_LINEAR,
    RELATION,
    Chain,
    UnreadableError,
    bare_name,
    parse_chain,
)
from prosolve.lp.readers.typed.names import key_of
from prosolve.lp.readers.typed.pieces import Joint, Piece

DIRECTION = re.compile(
    r"(?:\b|(?<=\b[zpc])|(?<=\b[zpc]_))(max|min)(?:imi[sz](?:e[sd]?|ing|ation)|imum)?"
    r"(?=\b|\d|z ?=)",
    re.IGNORECASE,
)
_WORD = r"[^\W\d]++(?:[-'][^\W\d]++)?"
# Only listed words may be skipped before a sum: "twice" or "log" would change its meaning.
_GOAL_WORDS = (
    "the|its|their|a|total|net|daily|weekly|value|of|objective|linear|function|expression|profit"
    "|cost|revenue|given|by|following"
)
_BEFORE_OBJECTIVE = re.compile(
    rf"""\s*+(?:(?:{_WORD}\s++){{0,8}}?(?:\(?(?P<name>{NAME})\)?\s*+)?=(?![<>=])
    | (?:(?:{_GOAL_WORDS})\s++(?=[\w(\\])|of\s++)*+)""",
    re.IGNORECASE | re.VERBOSE,
)
_ROW_WORDS = (
    "the|following|given|that|also|under|subject|constraints?|conditions?|restrictions?"
    "|inequalit(?:y|ies)|are|is|we|have|need|require|satisfying|bounds|but|finally"
)
_BEFORE_ROW = re.compile(
    rf"""(?:(?:{_WORD}\s++){{0,30}}(?:constraints?|conditions|restrictions|inequalities)\s++)?
    (?:(?:{_ROW_WORDS})\s++)*+(?![-+*/]\s|[<>=≤≥])""",
    re.IGNORECASE | re.VERBOSE,
)
_OTHER_WORDS = re.compile(rf"(?:{_WORD}\s++(?=\w))*+")
_RELATION = re.compile(RELATION)
_DECLARES = re.compile(rf"(?:{NAME}|[\s…])++(?:> ?=|=>|≥)\s*+0(?:\.0+)?|[^∈𝔹]*+[∈𝔹][^∈]*+")
_DESCRIBES = re.compile(
    rf"(?:{_WORD}\s++){{0,9}}{NAME}\s*+=\s*+(?:#|no\b|{_WORD}\s++[^\W\d]|{_WORD} \()[^+*<>=≤≥]*+"
)
NONLINEAR = re.compile(
    r"[\w)}] ?(?:\^|\*\*)|\w[²³¹⁰⁴-⁹]|\|[^\s|-][^|]{0,40}(?<! )\|"
    r"|√|\b(?:sqrt|log|ln|exp|sin|cos|abs)\b"
)
_OBJECTIVE_SIGNS = re.compile(r"[-+*/\d]")


@dataclass(slots=True, eq=False)
class Statement:
    span: Span
    joint: Joint
    words: Span
    """The part that is not algebra: all of it, or what leads up to the chain."""
    chain: Chain | None = None
    direction: str | None = None
    """Either "max" or "min", where the words announce an objective."""
    objective_name: str | None = None
    is_plain: bool = True
    """False if the words before a row may change what it says, as "unless" would."""
    fault: str | None = None
    """Why something that looks like algebra was not read."""

    @property
    def algebra(self) -> Span:
        return Span(self.words.end, self.span.end)

    def make_words(self) -> None:
        self.chain, self.direction, self.words = None, None, self.span


def read_statement(text: str, piece: Piece) -> Statement:
    statement = Statement(piece.span, piece.joint, piece.span)
    try:
        if not _read_objective(text, statement):
            _read_row(text, statement)
    except UnreadableError as error:
        statement.fault = str(error)
    return statement


def read_sum(text: str, span: Span) -> Chain:
    """Like `parse_chain`, for text whose names were not declared."""
    if NONLINEAR.search(text, *span):
        raise UnreadableError(NOT_LINEAR)
    chain = parse_chain(text, span, key_of)
    if any(key in KEYWORDS for key, _ in chain.mentions):
        raise UnreadableError(NOT_ALGEBRA)
    return chain


def _read_objective(text: str, statement: Statement) -> bool:
    start, end = statement.span
    if not (directions := list(DIRECTION.finditer(text, start, end))):
        return False
    head = _BEFORE_OBJECTIVE.match(text, directions[-1].end(), end)
    if not head or head.end() == end or _RELATION.search(text, head.end(), end):
        return False
    try:
        chain = read_sum(text, Span(head.end(), end))
    except UnreadableError as error:
        if str(error) == NOT_ALGEBRA and not head[0].endswith("="):
            return False
        raise
    is_word = len(chain.mentions) == 1 and not _OBJECTIVE_SIGNS.search(text, head.end(), end)
    is_noun = directions[-1][0].lower().endswith(("imum", "ion")) and "of" not in head[0].split()
    if not chain.mentions or (is_word and is_noun):  # "Maximum demand" is a label.
        return False
    statement.chain, statement.words = chain, Span(start, head.end())
    statement.direction = directions[-1][1].lower()
    statement.objective_name = head["name"] and key_of(head["name"])
    return True


def _read_row(text: str, statement: Statement) -> None:
    start, end = statement.span
    if "≠" in statement.span.of(text):
        raise UnreadableError("says 'not equal', which is not linear")
    if not _RELATION.search(text, start, end):
        return
    if _DECLARES.fullmatch(text, start, end) or is_description(text, statement.span):
        return
    plain = lead.end() if (lead := _BEFORE_ROW.match(text, start, end)) else start
    first = other.end() if (other := _OTHER_WORDS.match(text, plain, end)) else plain
    statement.chain = read_sum(text, Span(first, end))
    statement.words, statement.is_plain = Span(start, first), first == plain


def is_description(text: str, span: Span) -> bool:
    """Whether this is like "x = number of chairs"."""
    return _DESCRIBES.fullmatch(text, *span) is not None


def take_short_descriptions(statements: list[Statement]) -> set[Statement]:
    """ "Let x = chairs" looks like an equation, but its right side is used nowhere else."""
    uses = Counter(key for s in statements if s.chain for key, _ in s.chain.mentions)
    described = set()
    for statement in statements:
        chain = statement.chain
        if chain and chain.operators == ["="] and all(map(bare_name, chain.sides)):
            word = chain.mentions[1][0]
            if uses[word] == 1 and word.isalpha() and len(word) > 2 and not statement.direction:
                statement.make_words()
                described.add(statement)
        elif chain and not statement.direction:
            break  # Among the constraints, "x = demand" is one of them.
    return described
