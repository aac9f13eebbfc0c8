"""The spans that the linker joins, and what it is told about their positions."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from prosolve.lp.number import Span
from prosolve.lp.readers.pointer.tokens import PLACES, Ints, Tokens, stem
from prosolve.lp.text.numerals import PERCENT, Numeral


class NodeType(IntEnum):
    GOAL = 0
    MENTION = 1
    NUMERAL = 2
    CUE = 3


NODE_CLASSES = len(NodeType) + 2
# The linker sees how two nodes differ in each of these, up to the given distance.
DISTANCES = {
    "order": 6,
    "mentions_before": 4,
    "numerals_before": 4,
    "sentence": 3,
    "line": 2,
    "column": 2,
    "column_from_right": 2,
    "rank_in_sentence": 2,
    "rank_from_sentence_end": 2,
    "rank_in_list": 2,
    "rank_from_list_end": 2,
    "list": 2,
    "magnitude": 2,
    "name": 1,
    "unit": 1,
}
NODE_COLUMNS = ("first_token", "last_token", "class", *DISTANCES)

_LIST_JOINER = re.compile(r"(?:\W+\w+){0,3}?\W*?(?:,|\band\b|\bor\b|&)\W*(?:\w+\W+){0,2}|\W*")


@dataclass(frozen=True, slots=True)
class Node:
    span: Span
    type: NodeType
    numeral: Numeral | None = None


def list_nodes(
    goal: Span, mentions: list[Span], numerals: Iterable[Numeral], cues: Iterable[Span]
) -> list[Node]:
    """All nodes in the order of the text. A number inside a name ("Feed 2") is not one."""
    nodes = [Node(goal, NodeType.GOAL)]
    nodes += (Node(span, NodeType.MENTION) for span in mentions)
    nodes += (Node(span, NodeType.CUE) for span in cues)
    named = {offset for span in mentions for offset in range(*span)}
    nodes += (Node(n.span, NodeType.NUMERAL, n) for n in numerals if n.span.start not in named)
    return sorted(nodes, key=lambda node: node.span)


def token_ranges(tokens: Tokens, spans: list[Span]) -> tuple[Ints, Ints]:
    """The first and last token of each span."""
    starts, ends = np.array(spans, dtype=np.int64).reshape(-1, 2).T
    first = np.searchsorted(tokens.ends, starts, side="right").clip(max=len(tokens.ids) - 1)
    return first, np.maximum(first, np.searchsorted(tokens.starts, ends, side="left") - 1)


def describe_nodes(text: str, tokens: Tokens, nodes: list[Node]) -> Ints:
    """A row for each node, and a column for each of `NODE_COLUMNS`."""
    first, last = token_ranges(tokens, [node.span for node in nodes])
    places = dict(zip(PLACES, tokens.places[first].T.tolist(), strict=True))
    types = [node.type for node in nodes]
    in_sentence = list(zip(places["sentence"], types, strict=True))
    lists = _lists(text, nodes, in_sentence)
    columns = places | {
        "first_token": first,
        "last_token": last,
        "class": [_node_class(node) for node in nodes],
        "order": range(len(nodes)),
        "mentions_before": np.cumsum([kind == NodeType.MENTION for kind in types]),
        "numerals_before": np.cumsum([kind == NodeType.NUMERAL for kind in types]),
        "rank_in_sentence": _ranks(in_sentence),
        "rank_from_sentence_end": _ranks(in_sentence[::-1])[::-1],
        "rank_in_list": _ranks(lists),
        "rank_from_list_end": _ranks(lists[::-1])[::-1],
        "list": lists,
        "magnitude": [_magnitude(node.numeral) for node in nodes],
        "name": _codes(_stems(node.span.of(text)) for node in nodes),
        "unit": _codes(node.numeral and node.numeral.unit for node in nodes),
    }
    return np.array([columns[name] for name in NODE_COLUMNS], dtype=np.int64).T


def _stems(name: str) -> tuple[str, ...]:
    return tuple(map(stem, re.findall(r"[^\W\d_]+|\d+", name)))


def _node_class(node: Node) -> int:
    if node.numeral and node.numeral.scale == PERCENT:
        return len(NodeType)
    if node.numeral and node.numeral.unit == "dollar":
        return len(NodeType) + 1
    return node.type


def _magnitude(numeral: Numeral | None) -> int:
    return round(2 * math.log10(float(numeral.value) + 0.01)) if numeral else 0


def _lists(text: str, nodes: list[Node], in_sentence: list[tuple[int, NodeType]]) -> list[int]:
    """Numbers each run such as "2, 3 and 5", so that "respectively" can be read by rank."""
    lists = [0]
    for position in range(1, len(nodes)):
        gap = nodes[position - 1].span.end, nodes[position].span.start
        continues = (
            in_sentence[position] == in_sentence[position - 1]
            and gap[1] - gap[0] < 50
            and _LIST_JOINER.fullmatch(text, *gap)
        )
        lists.append(lists[-1] + (not continues))
    return lists


def _ranks(groups: Iterable[object]) -> list[int]:
    seen: Counter[object] = Counter()
    ranks = []
    for group in groups:
        ranks.append(seen[group])
        seen[group] += 1
    return ranks


def _codes(values: Iterable[object]) -> list[int]:
    codes: dict[object, int] = {}
    return [codes.setdefault(value, len(codes)) for value in values]
