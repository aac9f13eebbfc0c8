"""Trying other sets of items when the tagger's own gives a poor reading.

One stray or missed name spoils every row. The linker is cheap, so it is run again on a few nearby
sets of items, and the reading that holds together best is kept.
"""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from prosolve.lp.graph.checks import unpriced
from prosolve.lp.graph.structure import Graph
from prosolve.lp.number import Span
from prosolve.lp.readers.pointer.choices import Choice, Forced
from prosolve.lp.readers.pointer.decoding import Decoder

Link = Callable[[list[Span]], Decoder]
Decode = Callable[[Forced], tuple[Graph, list[Choice]]]

# A reading's fit is its log chance, less a cost for each fault and each change.
_GOOD_FIT = -1.0
_FAULT_COST = 3.0
_CHANGE_COST = 1.0
_TRUST_IN_FIRST_ITEMS = 0.3  # The share of the network's log-odds against a change that it costs.
_ROUNDS = 2
_DROPS_TRIED = 3
_MOST_NODES = 120  # Past this, another run of the linker costs more than the encoder.


@dataclass(frozen=True, slots=True)
class _Attempt:
    decoder: Decoder
    items: list[list[Span]] | None
    graph: Graph
    choices: list[Choice]
    changes: list[Choice]
    """How far the items have moved from what the tagger and the linker first said."""
    fit: float

    def decode(self, forced: Forced) -> tuple[Graph, list[Choice]]:
        graph, choices = (
            self.decoder.decode(self.items, forced) if forced else (self.graph, self.choices)
        )
        return graph, choices + self.changes


def search_items(mentions: dict[Span, float], link: Link) -> Decode:
    best = _attempt(link([span for span in mentions if mentions[span] > 0.5]), None, [])
    for _ in range(_ROUNDS):
        if best.fit > _GOOD_FIT or len(best.decoder.nodes) > _MOST_NODES:
            break
        previous, best = best, max((best, *_nearby(best, mentions, link)), key=lambda a: a.fit)
        if best is previous:
            break
    return best.decode


def _attempt(decoder: Decoder, items: list[list[Span]] | None, changes: list[Choice]) -> _Attempt:
    graph, choices = decoder.decode(items, {})
    fit = sum(math.log(max(choice.probability, 1e-30)) for choice in choices + changes)
    faults = len(set(unpriced(graph))) + len(_idle_items(graph)) + 2 * (len(graph.items) < 2)
    return _Attempt(decoder, items, graph, choices, changes, fit - _FAULT_COST * faults)


def _idle_items(graph: Graph) -> set[Span]:
    """Items that nothing is said about, except as one of all the items."""
    links = [factor.operands for factor in graph.factors.values()]
    links += (dict.fromkeys([*s.members, *s.each_item], 1) for s in graph.statements)
    return graph.items.keys() - {
        key for keys in links if not graph.items.keys() <= keys.keys() for key in keys
    }


def _nearby(current: _Attempt, chances: dict[Span, float], link: Link) -> Iterator[_Attempt]:
    graph, decoder = current.graph, current.decoder
    items = {key: item.mentions for key, item in graph.items.items()}
    present = list(decoder.mention_at)

    def changed(span: Span, log_odds_against: float) -> list[Choice]:
        cost = _CHANGE_COST + _TRUST_IN_FIRST_ITEMS * max(0.0, log_odds_against)
        return [*current.changes, Choice("whether {} is a thing to decide", span, math.exp(-cost))]

    def evidence(spans: list[Span]) -> float:
        return sum(math.log(chances[s] / max(1 - chances[s], 0.01)) for s in spans)

    suspects = _idle_items(graph) | {key for keys in unpriced(graph) for key in keys}
    ranked = sorted(items, key=lambda key: (key not in suspects, evidence(items[key])))
    drops = [items[key] for key in ranked[:_DROPS_TRIED]] if len(items) > 2 else []
    if any(item.index for item in graph.items.values()):
        drops += (
            [s for item in graph.items.values() if item.index == i for s in item.mentions]
            for i in (0, 1)
        )
    for dropped in drops:
        if kept := [span for span in present if span not in dropped]:
            yield _attempt(link(kept), None, changed(dropped[0], evidence(dropped)))

    if faint := [span for span in chances if chances[span] <= 0.5 and span not in present]:
        likeliest = max(faint, key=chances.__getitem__)
        yield _attempt(link(present + faint), None, changed(likeliest, -evidence([likeliest])))

    if 2 < len(items) < 10:
        odds = {
            (a, b): decoder.odds_of_one_item(items[a], items[b])
            for a, b in itertools.combinations(items, 2)
            if not suspects or {a, b} & suspects
        }
        for first, second in sorted(odds, key=odds.__getitem__)[-2:]:
            merged = items | {first: sorted(items[first] + items[second])}
            del merged[second]
            yield _attempt(decoder, list(merged.values()), changed(second, -odds[first, second]))
