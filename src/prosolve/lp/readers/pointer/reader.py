"""The pointer model as a reader: its program, and what it is unsure of."""

from collections.abc import Iterator
from pathlib import Path

from prosolve.lp.graph.builder import build_program
from prosolve.lp.graph.checks import check_graph
from prosolve.lp.graph.names import name_variables
from prosolve.lp.nl4opt.convention import as_formulation, mentions_by_column
from prosolve.lp.nl4opt.records import Formulation, Record
from prosolve.lp.number import Span
from prosolve.lp.readers.pointer.choices import confidence
from prosolve.lp.readers.pointer.model import Given, PointerModel, Prediction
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
        graph = prediction.graph
        if graph is None or not graph.factors:
            reason = "not-lp" if prediction.solvable > 0.5 else prediction.refusal
            return Reading(None, (Doubt(_REFUSALS[reason], 0, len(text)),))
        likelihood = prediction.solvable * confidence(prediction.choices)
        doubts = list(self._weakest(text, prediction)) if likelihood < self.least_confidence else []
        mentions = tuple(span for item in graph.items.values() for span in item.mentions)
        unused = (numeral.span for numeral in numerals if numeral.span not in graph.factors)
        program = build_program(text, graph)
        unsure_kinds = frozenset(
            name
            for name, items in name_variables(text, graph).items()
            if any(graph.items[key].kind_chance < _SURE_OF_KIND for key in items)
        )
        return Reading(
            program,
            (*doubts, *check_graph(text, graph)),
            explained=mentions,
            set_aside=tuple(span for span in unused if not any(map(span.overlaps, mentions))),
            confidence=likelihood,
            rivals=tuple(either_way_round(text, program)),
            rival_kinds=tuple(whole_or_not(text, program, unsure_kinds)),
        )

    def formulate(self, record: Record) -> Formulation:
        text = plain_spacing(record.text)
        items = list(mentions_by_column(record).values())
        given = Given(items, record.spans_labelled("PARAM", "LIMIT"))
        graph = self.model.predict(text, find_numerals(text), given).graph
        return as_formulation(record, graph) if graph else Formulation([0.0] * record.width, [])

    def _weakest(self, text: str, prediction: Prediction) -> Iterator[Doubt]:
        """The least likely choices, until the rest would be trusted."""
        messages = [(prediction.solvable, _REFUSALS[prediction.refusal], Span(0, len(text)))]
        messages += (
            (c.probability, f"unsure {c.question.format(quote(text, c.span))}", c.span)
            for c in prediction.choices
        )
        rest = prediction.solvable * confidence(prediction.choices)
        for probability, message, span in sorted(messages)[:_MOST_DOUBTS]:
            yield Doubt(message, *span)
            if rest >= self.least_confidence * probability:
                return
            rest /= probability
