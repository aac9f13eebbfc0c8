"""Choosing the unit that a row is stated in."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from prosolve.lp.graph.structure import Factor, Graph, Links
from prosolve.lp.number import Span
from prosolve.lp.text.numerals import PERCENT
from prosolve.lp.text.units import UNIT_NAMED, comparable, conversion

# A unit that stands apart from its numbers: "Oil (ml)", "times are in minutes".
_HEADING = re.compile(r"(?:[(\[{]\s?|\bin\s|^[|\s]*|[|\t] ?)([^\W\d]+)\b", re.MULTILINE)
_TIME_HEADING = re.compile(
    r"(?<![\d$] )\b(minutes|hours)(?= (?:per|needed|required|taken|used|for each)\b)", re.IGNORECASE
)
# "Sewing min" may name a unit or a minimum, so it can only raise a doubt.
_CELL_ENDING = re.compile(r"[a-z] ([a-z]+)(?= ?[|\t]|  | ?$)", re.MULTILINE)
_ITEM_UNIT = re.compile(
    r"(?:\b(?:per|how many|each)\s|[$£€][\d.,]+ an?\s"
    r"|(?:[\d$£€]|cost|price|profit) ?/ ?)(?!cent\b)([^\W\d]+)\b",
    re.I,
)
_PERIODS = ("second", "day", "week", "month", "year")
_SMALL_UNITS = ("second", "minute", "gram", "millilitre")


class RowUnits:
    def __init__(self, text: str, graph: Graph) -> None:
        self._text, self._graph = text, graph

    def unit_for(self, links: Links, *, larger: bool = False) -> str | None:
        """The unit of the row's coefficients, so that it is the limit that gets converted."""
        rates, constants = self._split(links)
        written, limits = _own_units(rates), _own_units(constants)
        units = written or self._implied(rates, limits)[:1] or limits
        choose = max if larger else min
        usual = max(units, key=units.count, default=None)
        sizes = {unit: size for unit in units if (size := conversion(unit, usual))}
        return choose(sizes, key=sizes.__getitem__, default=None)

    def ambiguity(self, links: Links) -> str | None:
        """Why the row's units cannot be reconciled for certain, if so."""
        rates, constants = self._split(links)
        written, limits = _own_units(rates), _own_units(constants)
        if constants and not limits:
            # A bare limit may be in the unit of a heading, or in that of the limit beside it.
            others = self._headings + _own_units(self._split(self._graph.factors)[1])
            options = [self._like(unit, [unit, *others]) for unit in written[:1]]
            if rates and not written:
                options = [self._like(unit, self._headings) for unit in self._headings]
            if written[:1] and written[0] in self._headings:
                options = []
        else:
            options = [[] if written else self._implied(rates, limits)]
        units = written or self._implied(rates, limits)
        if rates and limits and not units:
            options.append(self._like(limits[0], [limits[0], *self._cell_endings]))
        options += (
            [a, b]
            for a in units
            for b in units + limits
            if comparable(a, b) and not conversion(a, b)
        )
        rivals = max(options, key=len, default=[])
        return (
            f"the numbers here may be in {rivals[0]}s or in {rivals[1]}s"
            if len(rivals) > 1
            else None
        )

    def lacks_its_unit(self, factor: Factor) -> bool:
        """A price for minutes or grams that does not say "per minute" is seldom meant so."""
        operands = self._split(factor.operands)[0]
        is_price = factor.numeral.scale != PERCENT and not factor.numeral.per
        return is_price and any(unit in _SMALL_UNITS for unit in _own_units(operands))

    def _split(self, links: Iterable[Span]) -> tuple[list[Factor], list[Factor]]:
        factors = [self._graph.factors[key] for key in links if key in self._graph.factors]
        return [f for f in factors if f.operands], [f for f in factors if not f.operands]

    def _implied(self, rates: list[Factor], limits: list[str]) -> list[str]:
        """The units that coefficients with none of their own may be in, likeliest first."""
        if not limits:
            return []
        counts_items = all(rate.numeral.scale == PERCENT for rate in rates)
        units = self._like(limits[0], self._item_units if counts_items else self._headings)
        if not rates and not units:
            units = self._like(limits[0], self._units_of_bounds)
        return sorted(units, key=lambda unit: unit != limits[0])

    @staticmethod
    def _like(unit: str, candidates: list[str]) -> list[str]:
        return [candidate for candidate in dict.fromkeys(candidates) if comparable(candidate, unit)]

    @cached_property
    def _headings(self) -> list[str]:
        words = [word for word in _HEADING.findall(self._text) if word.islower() or len(word) > 2]
        words += _TIME_HEADING.findall(self._text)
        units = (UNIT_NAMED.get(word.lower()) for word in words if word != "Min")
        return list(dict.fromkeys(unit for unit in units if unit and unit not in _PERIODS))

    @cached_property
    def _cell_endings(self) -> list[str]:
        words = _CELL_ENDING.findall(self._text) if "\n" in self._text.strip() else ()
        return [unit for word in words if (unit := UNIT_NAMED.get(word)) and unit not in _PERIODS]

    @cached_property
    def _units_of_bounds(self) -> list[str]:
        """Limits on plain amounts are all in the variables' own unit, or should be."""
        rows = (self._split(statement.members) for statement in self._graph.statements)
        return [unit for rates, limits in rows if not rates for unit in _own_units(limits)]

    @cached_property
    def _item_units(self) -> list[str]:
        """What the variables may be measured in: "$3 per kg", "how many litres"."""
        named = (
            UNIT_NAMED.get(word.lower()) for word in _ITEM_UNIT.findall(self._text) if len(word) > 1
        )
        units = Counter(unit for unit in named if unit and unit not in _PERIODS)
        return [unit for unit, _ in units.most_common()]


def _own_units(factors: list[Factor]) -> list[str]:
    units = (factor.numeral.per if factor.inverse else factor.numeral.unit for factor in factors)
    return [unit for unit in units if unit]
