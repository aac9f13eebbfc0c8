"""The pointer model as a reader: its program, and what it is unsure of."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from prosolve.lp.audit import audit
from prosolve.lp.graph.builder import build_program
from prosolve.lp.graph.checks import check_graph
from prosolve.lp.graph.names import name_variables
from prosolve.lp.graph.structure import Graph
from prosolve.lp.nl4opt.convention import as_formulation, mentions_by_column
from prosolve.lp.nl4opt.records import Formulation, Record
from prosolve.lp.number import Span
from prosolve.lp.readers.pointer.choices import Choice, confidence
from prosolve.lp.readers.pointer.model import Given, PointerModel, Prediction
from prosolve.lp.readers.pointer.weighing import weigh
from prosolve.lp.reading import Doubt, Reading, quote
from prosolve.lp.rivals import either_way_round, whole_or_not
from prosolve.lp.text.layout import plain_spacing
from prosolve.lp.text.numerals import Numeral, find_numerals

_REFUSALS = {
    "nonlinear": "the problem does not seem to be linear",
    "missing-data": "a number or a table that the problem needs seems to be missing",
    "no-objective": "the text does not seem to say what to maximise or minimise",
    "several": "the text seems to hold more than one problem: give one at a time",
    "unsupported": "the problem seems to need set-up charges, either-or limits or stock carried "
    "between periods, which the reader cannot express: write it as algebra",
    "not-lp": "the text does not seem to be a linear-programming problem",
}
_MOST_DOUBTS = 3
_SURE_OF_KIND = 0.9


class PointerReader:
    def __init__(self, folder: Path, least_confidence: float, threads: int = 0) -> None:
        self.model = PointerModel(folder, threads)
        self.least_confidence = least_confidence

    def read(self, text: str, numerals: list[Numeral]) -> Reading:
        """`text` must have plain spacing."""
        prediction = self.model.predict(text, numerals)
        weighed = prediction.decode and weigh(prediction.decode, partial(_checked, text, numerals))
        if not weighed or not weighed[0].factors:
            reason = "not-lp" if prediction.solvable > 0.5 else prediction.refusal
            return audit(text, numerals, Reading(None, (Doubt(_REFUSALS[reason], 0, len(text)),)))
        graph, reading, choices = weighed
        choices = prediction.choices + choices
        likelihood = prediction.solvable * confidence(choices)
        is_weak = likelihood < self.least_confidence
        doubts = tuple(self._weakest(text, prediction, choices)) if is_weak else ()
        unsure_kinds = frozenset(
            name
            for name, items in name_variables(text, graph).items()
            if any(graph.items[key].kind_chance < _SURE_OF_KIND for key in items)
        )
        assert reading.program
        return replace(
            reading,
            doubts=doubts + reading.doubts,
            confidence=likelihood,
            rivals=tuple(either_way_round(text, reading.program)),
            rival_kinds=tuple(whole_or_not(text, reading.program, unsure_kinds)),
        )

    def formulate(self, record: Record) -> Formulation:
        text = plain_spacing(record.text)
        items = list(mentions_by_column(record).values())
        given = Given(items, record.spans_labelled("PARAM", "LIMIT"))
        decode = self.model.predict(text, find_numerals(text), given).decode
        return (
            as_formulation(record, decode({})[0])
            if decode
            else Formulation([0.0] * record.width, [])
        )

    def _weakest(self, text: str, prediction: Prediction, choices: list[Choice]) -> Iterator[Doubt]:
        """The least likely choices, until the rest would be trusted."""
        messages = [(prediction.solvable, _REFUSALS[prediction.refusal], Span(0, len(text)))]
        messages += (
            (c.probability, f"unsure {c.question.format(quote(text, c.span))}", c.span)
            for c in choices
        )
        rest = prediction.solvable * confidence(choices)
        for probability, message, span in sorted(messages)[:_MOST_DOUBTS]:
            yield Doubt(message, *span)
            if rest >= self.least_confidence * probability:
                return
            rest /= max(probability, 1e-30)


def _checked(text: str, numerals: list[Numeral], graph: Graph) -> Reading:
    mentions = tuple(span for item in graph.items.values() for span in item.mentions)
    unused = (numeral.span for numeral in numerals if numeral.span not in graph.factors)
    reading = Reading(
        build_program(text, graph),
        tuple(check_graph(text, graph)),
        explained=mentions,
        set_aside=tuple(span for span in unused if not any(map(span.overlaps, mentions))),
    )
    return audit(text, numerals, reading)
