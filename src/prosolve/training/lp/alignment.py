"""Finding which number in an NL4Opt text each number of its declarations is.

The labels give "10", and the text may hold three tens. The choice goes by the variable that each
stands beside, and by the words that it shares with the other numbers of its declaration.
"""

import itertools
import re
from typing import NamedTuple

from prosolve.errors import InputError
from prosolve.lp.nl4opt.records import Record, label_value
from prosolve.lp.number import Span
from prosolve.lp.readers.pointer.tokens import stem
from prosolve.lp.text.layout import Sentences
from prosolve.lp.text.numerals import find_numerals

_FILLERS = frozenset("of and a an the to on per for in is while at each are".split())


class Slot(NamedTuple):
    """A number in a declaration: a coefficient of `column`, or else the statement's own number."""

    declaration: int
    column: int | None


def align_numbers(record: Record) -> dict[Slot, Span]:
    return _Aligner(record).align()


class _Aligner:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.sentences = Sentences(record.text)
        labelled = record.spans_labelled("PARAM", "LIMIT")
        numerals = [n for n in find_numerals(record.text) if any(map(n.span.overlaps, labelled))]
        self.numbers = [numeral.span for numeral in numerals]
        self.mentions = {
            s: record.column_of(s.of(record.text)) for s in record.spans_labelled("VAR")
        }
        self.words = {span: self._words_around(span) for span in self.numbers}
        self.rivals: dict[tuple[Span, ...], list[Slot]] = {}
        for position, declaration in enumerate(record.declarations):
            labels: dict[int | None, str | None] = {
                record.column_of(name): label
                for name, label in declaration.get("terms", {}).items()
            }
            labels[None] = declaration.get("limit") or declaration.get("param")
            for column, label in labels.items():
                if label is None:
                    continue
                value = label_value(label)
                spans = tuple(
                    n.span for n in numerals if value in (float(n.value), float(n.value / n.scale))
                )
                if spans:
                    self.rivals.setdefault(spans, []).append(Slot(position, column))
                elif column is None or value not in (0, 1):
                    raise InputError(f"the label '{label}' is not in the text")

    def align(self) -> dict[Slot, Span]:
        chosen = {
            s: spans[0] for spans, slots in self.rivals.items() if len(spans) == 1 for s in slots
        }
        for spans, slots in list(self.rivals.items()) * 2:
            if len(spans) ** len(slots) > 50_000:
                raise InputError("too many of its numbers are equal")
            others = {slot: span for slot, span in chosen.items() if slot not in slots}
            fit = {(slot, span): self._fit(slot, span, others) for slot in slots for span in spans}
            best = max(
                itertools.product(spans, repeat=len(slots)),
                key=lambda pick: (
                    9 * len(set(pick)) + sum(fit[p] for p in zip(slots, pick, strict=True))
                ),
            )
            chosen |= zip(slots, best, strict=True)
        return chosen

    def _fit(self, slot: Slot, span: Span, others: dict[Slot, Span]) -> float:
        declaration = self.record.declarations[slot.declaration]
        column = slot.column
        if column is None and "var" in declaration:
            column = self.record.column_of(declaration["var"])
        is_limit = any(map(span.overlaps, self.record.spans_labelled("LIMIT")))
        cues = [
            s
            for s in self.record.spans_labelled("CONST_DIR")
            if self.sentences.around(span).overlaps(s)
        ]
        has_cue = any(cue.of(self.record.text) == declaration["direction"] for cue in cues)
        related = [
            self.words[s] for other, s in others.items() if other.declaration == slot.declaration
        ]
        related.append(set(map(stem, declaration.get("name", "").split())))
        return (
            4 * (is_limit == (slot.column is None and "limit" in declaration))
            + 2 * (has_cue and slot.column is None)
            + 3 * (column is not None and self._variable_beside(span) == column)
            + sum(
                2 * len(self.words[span] & words) / (1 + len(self.words[span] | words))
                for words in related
            )
        )

    def _words_around(self, span: Span) -> set[str]:
        text, sentence = self.record.text, self.sentences.around(span)
        end = min([sentence.end, *(s.start for s in (*self.numbers, *self.mentions) if s > span)])
        after = re.findall(r"\w+", re.split(r",| and ", text[span.end : end])[0])[:5]
        before = re.findall(r"[^\W\d]+|\$", text[sentence.start : span.start])[-3:]
        words = after + (before if "$" in before[-1:] or not after else [])
        return {stem(word) for word in words if word not in _FILLERS}

    def _variable_beside(self, span: Span) -> int | None:
        sentence = self.sentences.around(span)
        own = [mention for mention in self.mentions if sentence.overlaps(mention)]
        numbers = [number for number in self.numbers if sentence.overlaps(number)]
        if "respectively" in sentence.of(self.record.text) and len(own) == len(numbers):
            return self.mentions[own[numbers.index(span)]]
        before, after = [m for m in self.mentions if m < span], [m for m in own if m > span]
        names_follow = own and numbers[0] < own[0]
        nearest = after[:1] if after and names_follow else before[-1:]
        return self.mentions[nearest[0]] if nearest else None
