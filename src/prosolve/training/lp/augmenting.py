"""Changes to a problem that keep its reading, so that seeing it again teaches something new."""

import itertools
import random
import re
from collections.abc import Callable
from dataclasses import replace

from prosolve.lp.graph.structure import Factor, Graph, Links, Statement
from prosolve.lp.number import Span
from prosolve.lp.text.layout import Sentences
from prosolve.lp.text.numerals import find_numerals
from prosolve.training.lp.example import Example

_Piece = tuple[Span, str]
"""A stretch of the old text, and what stands for it in the new."""

_WORD = re.compile(r"[A-Za-z]+")
# A sentence with one of these leans on its neighbour.
_LEANS_BACK = re.compile(
    r"\b(?:it|its|this|that|these|those|them|such|former|latter|first|second|other|same|"
    r"respectively|corresponding|too|another|ones?|only)\b|:",
    re.IGNORECASE,
)
_FUNCTION_WORDS = frozenset("a an and for in of on the to with by at per s".split())


def augment(example: Example, rng: random.Random) -> Example:
    for change, chance in _CHANGES:
        if rng.random() < chance:
            example = _rewrite(example, change(example, rng))
    return example


def _new_digits(example: Example, rng: random.Random) -> list[_Piece]:
    named = {at for span in _mentions(example) for at in range(*span)}
    edits = {}
    for digits in re.finditer(r"(?<![\d,.])[1-9]\d*", example.text):
        if digits.start() not in named and digits[0] not in ("1", "2", "100"):
            new = (
                d if d == "0" else rng.choice("123456789"[len(digits[0]) == 1 :]) for d in digits[0]
            )
            edits[Span(*digits.span())] = "".join(new)
    return _with_edits(example.text, edits)


def _swap_names(example: Example, rng: random.Random) -> list[_Piece]:
    """Two items trade the words that tell them apart."""
    items = list(example.graph.items.values()) if example.graph else []
    if len(items) < 2:
        return []
    pair = rng.sample(items, 2)
    words = [[_WORD.findall(span.of(example.text).lower()) for span in i.mentions] for i in pair]
    everywhere = [set.intersection(*map(set, own)) - _FUNCTION_WORDS for own in words]
    anywhere = [{word for mention in own for word in mention} for own in words]
    own_words = [sorted(everywhere[0] - anywhere[1]), sorted(everywhere[1] - anywhere[0])]
    if not all(own_words) or pair[0].kind != pair[1].kind:
        return []
    partner = {own_words[0][0]: own_words[1][0], own_words[1][0]: own_words[0][0]}
    if any(len(word) < 3 or find_numerals(word) for word in partner):
        return []
    edits = {
        Span(*word.span()): partner[word[0].lower()]
        for word in _WORD.finditer(example.text)
        if word[0].lower() in partner
    }
    return _with_edits(example.text, edits)


def _move_sentence(example: Example, rng: random.Random) -> list[_Piece]:
    """One self-contained statement, or the objective, moves to another place."""
    text, graph = example.text, example.graph
    starts = Sentences(text).starts
    if not graph or "\n" in text or len(starts) < 5 or starts[-1] < len(text):
        return []
    spans = [Span(a, b) for a, b in itertools.pairwise(starts)]
    free = [n for n in range(1, len(spans)) if not _LEANS_BACK.search(spans[n].of(text))]
    free = [
        n
        for n in free
        if any(spans[n].overlaps(m) for m in _mentions(example)) or n + 1 == len(spans)
    ]
    anchors = [row.anchor for row in (*graph.statements, graph.objective)]
    movable = [
        n
        for n in free
        if (n + 1 in free or n + 1 == len(spans)) and any(spans[n].overlaps(a) for a in anchors)
    ]
    if not movable:
        return []
    moved, before = rng.choice(movable), rng.choice([*free, len(spans)])
    order = sorted(range(len(spans)), key=lambda n: before - 0.5 if n == moved else n)
    return [(spans[n], spans[n].of(text)) for n in order]


def _drop_word_of_name(example: Example, rng: random.Random) -> list[_Piece]:
    """People shorten names: "oak table" becomes "oak" where the other item is a "pine table"."""
    items = list(example.graph.items.values()) if example.graph else []
    endings = [{s.of(example.text).split()[-1].rstrip("s") for s in i.mentions} for i in items]
    common = set.intersection(*endings) if len(items) > 1 else set()
    edits = {}
    for span in _mentions(example):
        name, _, last = span.of(example.text).rpartition(" ")
        if name and last.rstrip("s") in common and rng.random() < 0.3:
            edits[Span(span.start + len(name), span.end)] = ""
    return _with_edits(example.text, edits)


def _typos(example: Example, rng: random.Random) -> list[_Piece]:
    edits = {}
    for word in _WORD.finditer(example.text):
        if len(word[0]) > 5 and rng.random() < 0.04 and not find_numerals(word[0]):
            at = word.start() + rng.randrange(1, len(word[0]) - 2)
            first, second = example.text[at], example.text[at + 1]
            edits[Span(at, at + 2)] = rng.choice((second + first, first))
    return _with_edits(example.text, edits)


def _one_case(example: Example, rng: random.Random) -> list[_Piece]:
    change = rng.choice((str.lower, str.upper))
    words = _WORD.finditer(example.text)
    return _with_edits(example.text, {Span(*word.span()): change(word[0]) for word in words})


_CHANGES: tuple[tuple[Callable[[Example, random.Random], list[_Piece]], float], ...] = (
    (_new_digits, 0.7),
    (_swap_names, 0.35),
    (_move_sentence, 0.4),
    (_drop_word_of_name, 0.15),
    (_typos, 0.1),
    (_one_case, 0.04),
)


def _mentions(example: Example) -> list[Span]:
    return (
        [s for item in example.graph.items.values() for s in item.mentions] if example.graph else []
    )


def _with_edits(text: str, edits: dict[Span, str]) -> list[_Piece]:
    pieces, position = [], 0
    for span in sorted(edits):
        pieces += [(Span(position, span.start), text[position : span.start]), (span, edits[span])]
        position = span.end
    return [*pieces, (Span(position, len(text)), text[position:])]


def _rewrite(example: Example, pieces: list[_Piece]) -> Example:
    """The example with its new text, or as it was if the change would spoil one of its numbers."""
    if not pieces:
        return example
    text, starts, ends = "", {}, {}
    for old, new in pieces:
        for at in range(*old):
            starts[at] = len(text) + min(at - old.start, len(new))
            ends[at + 1] = len(text) + min(at + 1 - old.start, len(new))
        text += new
        if old.end > old.start:
            ends[old.end] = len(text)
    if example.graph is None:
        return replace(example, text=text)

    def moved(span: Span) -> Span:
        return Span(starts[span.start], ends[span.end])

    def moved_links(links: Links) -> Links:
        return {moved(key): sign for key, sign in links.items()}

    def moved_statement(old: Statement) -> Statement:
        each_item = list(map(moved, old.each_item))
        return replace(
            old, anchor=moved(old.anchor), members=moved_links(old.members), each_item=each_item
        )

    graph, numerals = example.graph, {numeral.span: numeral for numeral in find_numerals(text)}
    if any(moved(key) not in numerals for key in graph.factors):
        return example
    new_graph = Graph(
        {
            moved(k): replace(i, mentions=list(map(moved, i.mentions)))
            for k, i in graph.items.items()
        },
        {
            moved(key): Factor(numerals[moved(key)], moved_links(f.operands), f.inverse, f.quantity)
            for key, f in graph.factors.items()
        },
        list(map(moved_statement, graph.statements)),
        moved_statement(graph.objective),
    )
    return replace(example, text=text, graph=new_graph)
