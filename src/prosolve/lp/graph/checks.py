"""Signs in a graph that its text was misread, or lacks something."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator

from prosolve.lp.graph.structure import Factor, Graph, Statement
from prosolve.lp.graph.units import RowUnits
from prosolve.lp.number import Span
from prosolve.lp.reading import Doubt, quote
from prosolve.lp.text.layout import Sentences
from prosolve.lp.text.units import UNIT_NAMED, comparable

_BARE_SCALE = re.compile(
    r"\b(?:in|per|a|each|every)\s[$£€]?(?:dozen|hundred|thousand|million|lakh|crore)s?\b|[$£€'(]'?000s?\b|"
    r"\([$£€] ?[km]\)|[(,.$£€] ?(?:thousand|million|lakh|crore)s?\b",
    re.IGNORECASE,
)
_BARE_PERCENT = re.compile(
    r"\((?:in )?(?:\\?%|per ?cent)[^()\d]{0,20}\)|(?:^|[|\t]) ?% ?[a-z]|[a-z] % ?(?:[|\t]|$)",
    re.I | re.M,
)
_PER_UNIT = re.compile(r"\bper ([a-z]+)", re.IGNORECASE)
_RANGE_JOINER = re.compile(r",? (?:and|but|to) (?:at most |no more than |not more than )?\W?", re.I)


def check_graph(text: str, graph: Graph) -> Iterator[Doubt]:
    if len(graph.items) < 2:
        yield Doubt("only one thing to decide was found", *next(iter(graph.items)))
    if not graph.statements:
        yield Doubt("no constraint was found", 0, len(text))
    # A missing price is more often an omission than a zero.
    for items in unpriced(graph):
        names = " with ".join(quote(text, key) for key in items)
        yield Doubt(f"the objective has no number for {names}", *items[0])
    yield from _mixed_scales(text, graph)
    yield from _split_ranges(text, graph)
    yield from _prices_of_yields(text, graph)
    units = RowUnits(text, graph)
    anchors = {statement.anchor for statement in graph.statements}
    for key, factor in graph.factors.items():
        if key not in anchors and units.lacks_its_unit(factor):
            yield Doubt(
                f'unsure what {quote(text, key)} is for: write "per hour" or the like', *key
            )
    for statement in (graph.objective, *graph.statements):
        if problem := units.ambiguity(statement.members):
            yield Doubt(f"{problem}: state them in one unit", *statement.anchor)
        yield from _doubled_rates(text, graph, statement)


def _rates(graph: Graph, statement: Statement) -> list[Factor]:
    factors = (graph.factors.get(key) for key in statement.members if key != statement.anchor)
    return [factor for factor in factors if factor and factor.operands]


def unpriced(graph: Graph) -> Iterator[tuple[Span, ...]]:
    """The items of each variable that has no rate in an objective made of rates."""
    pending = _rates(graph, graph.objective)
    if not pending:
        return
    selections = [graph.objective.members.keys() & graph.items.keys()]
    while pending:
        operands = pending.pop().operands
        selections.append(operands.keys() & graph.items.keys())
        pending += (graph.factors[key] for key in operands if key in graph.factors)
    indices = [{key for key, item in graph.items.items() if item.index == i} for i in (0, 1)]
    for first in sorted(indices[0]):
        for second in sorted(indices[1]) or [first]:
            if not any(
                chosen
                and all(
                    key in chosen or not chosen & index
                    for key, index in zip((first, second), indices, strict=True)
                )
                for chosen in selections
            ):
                yield tuple(dict.fromkeys((first, second)))


def _doubled_rates(text: str, graph: Graph, statement: Statement) -> Iterator[Doubt]:
    rates = _rates(graph, statement)
    counts = Counter((rate.quantity, *sorted(rate.operands)) for rate in rates)
    for rate in rates:
        if counts.pop((rate.quantity, *sorted(rate.operands)), 0) > 1:
            span = rate.numeral.span
            yield Doubt(f"{quote(text, span)} and another number were read as the same rate", *span)


def _split_ranges(text: str, graph: Graph) -> Iterator[Doubt]:
    """The two ends of "at least 10 and at most 20" bound one thing."""
    for low, high in itertools.pairwise(graph.statements):
        is_range = (low.operator[0], high.operator[0]) == (">", "<")
        if is_range and _RANGE_JOINER.fullmatch(text, low.anchor.end, high.anchor.start):
            ends = [{*own.members, *own.each_item} - {own.anchor} for own in (low, high)]
            if ends[0] != ends[1]:
                span = Span(low.anchor.start, high.anchor.end)
                yield Doubt(
                    f"the ends of {quote(text, span)} were read for different things", *span
                )


def _prices_of_yields(text: str, graph: Graph) -> Iterator[Doubt]:
    """Where a tree gives 40 kg, a price per kg is not the price of a tree."""
    yields = [
        fact
        for fact in graph.factors.values()
        if fact.numeral.value > 1
        and any(comparable(fact.numeral.unit, kind) for kind in ("kilogram", "litre"))
    ]
    for price in _rates(graph, graph.objective):
        span = price.numeral.span
        units = [fact.numeral.unit for fact in yields if fact.operands == price.operands]
        if units and price.numeral.unit == "dollar":
            sentence = Sentences(text).around(span).of(text)
            said = {UNIT_NAMED.get(word.lower()) for word in _PER_UNIT.findall(sentence)}
            for unit in filter(said.__contains__, units):
                yield Doubt(f"{quote(text, span)} may be for each {unit} of the yield", *span)


def _mixed_scales(text: str, graph: Graph) -> Iterator[Doubt]:
    """With figures "in millions", a limit of "160 million" may mean 160."""
    anchors = {statement.anchor for statement in graph.statements}
    rates = (f.numeral for f in graph.factors.values() if f.operands)
    heading = _BARE_PERCENT.search(text)
    if heading and not any(rate.scale < 1 and rate.span not in anchors for rate in rates):
        yield Doubt("unsure which numbers are percentages: write % after each", *heading.span())
    scaled = [key for key, factor in graph.factors.items() if factor.numeral.scale > 1]
    for match in _BARE_SCALE.finditer(text):
        span = Span(*match.span())
        if scaled and not any(map(span.overlaps, graph.factors)):
            message = f"{quote(text, span)} may or may not apply to {quote(text, scaled[0])}"
            yield Doubt(message, *span)
            return
