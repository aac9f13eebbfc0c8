"""NL4Opt's labelled records as training examples.

NL4Opt does not label whole variables, equalities or strict comparisons. nl4opt_labels.tsv adds
them for its training split, and names the problems whose declarations do not match their text.
Those additions are model-labelled.
"""

import csv
import hashlib
from functools import cache
from importlib.resources import files
from string import ascii_lowercase as letters

from prosolve.errors import InputError
from prosolve.lp.nl4opt.convention import as_formulation, mentions_by_column
from prosolve.lp.nl4opt.records import Record, gold_formulation, label_value
from prosolve.lp.nl4opt.score import declaration_errors
from prosolve.lp.number import Span
from prosolve.lp.program import Kind
from prosolve.lp.text.layout import Sentences, plain_spacing
from prosolve.training.lp.alignment import Slot, align_numbers
from prosolve.training.lp.example import Example
from prosolve.training.lp.labels import graph_from_labels


def convert_record(record: Record) -> Example:
    """Raises `InputError` where the labels cannot be tied to the text."""
    key = hashlib.sha256("".join(record.text.split()).encode()).hexdigest()[:12]
    added = _added_labels().get(key, {})
    if added.get("skip"):
        raise InputError("its declarations do not match its text")
    gold, text = gold_formulation(record), plain_spacing(record.text)
    operators = {
        position: ">=" if declaration["operator"] == "GREATER_OR_EQUAL" else "<="
        for position, declaration in enumerate(record.declarations[1:], 1)
    }
    numbers = align_numbers(record)
    as_declared = graph_from_labels(text, _marks(record, numbers, operators), {})
    if declaration_errors(as_formulation(record, as_declared), gold):
        raise InputError("its numbers cannot be matched with its declarations")

    for correction in added.get("operators", "").split():
        position, operator = correction.split(":")
        operators[int(position) + 1] = operator
    whole = added.get("whole", "none").split()
    kinds = {letters[int(c)] if c.isdigit() else c: Kind.INTEGER for c in whole if c != "none"}
    return Example(text, graph_from_labels(text, _marks(record, numbers, operators), kinds))


@cache
def _added_labels() -> dict[str, dict[str, str]]:
    table = files(__package__).joinpath("nl4opt_labels.tsv").read_text("utf-8")
    return {row["key"]: row for row in csv.DictReader(table.splitlines(), delimiter="\t")}


def _marks(record: Record, numbers: dict[Slot, Span], operators: dict[int, str]) -> dict[Span, str]:
    marks = {s: letters[column] for column, own in mentions_by_column(record).items() for s in own}
    holders: dict[Span, list[Slot]] = {}
    for slot, span in sorted(numbers.items(), key=lambda pair: pair[0].declaration):
        holders.setdefault(span, []).append(slot)
    quantity = {span: f"q{slots[0].declaration}" for span, slots in holders.items()}
    fact_terms = {}
    for span, slots in holders.items():
        if items := sorted({letters[slot.column] for slot in slots if slot.column is not None}):
            marks[span] = f"{quantity[span]}: {' + '.join(items)}"
            fact_terms[span] = f"{quantity[span]}({' '.join(items)})"

    def left_side(position: int) -> str:
        declaration = record.declarations[position]
        names = declaration.get("vars") or [declaration.get("var") or declaration.get("x_var")]
        if names[0] and "terms" not in declaration:
            return " + ".join(sorted({letters[record.column_of(name)] for name in names}))
        terms = set()
        for name, label in declaration.get("terms", {}).items():
            column = record.column_of(name)
            if span := numbers.get(Slot(position, column)):
                terms.add(fact_terms[span])
            elif label_value(label):
                terms.add(letters[column])
        return " + ".join(sorted(terms)) or "all"

    for position, declaration in enumerate(record.declarations[1:], 1):
        other = letters[record.column_of(declaration["y_var"])] if "y_var" in declaration else ""
        right = {"ratio": "# all", "xby": f"# {other}", "xy": other}.get(declaration["type"], "#")
        anchor = numbers.get(Slot(position, None)) or _cue(record, declaration["direction"], marks)
        sharing = [slot.declaration for slot in holders.get(anchor, [])]
        left = left_side(position)
        if len(sharing) > 1:
            left = f"each({' '.join(left_side(n).split('(')[0] for n in sharing)})"
        marks[anchor] = f"{left} {operators[position]} {right}"
    goals = record.spans_labelled("OBJ_DIR")
    direction = record.declarations[0]["direction"].lower()
    if not goals:
        raise InputError("it has no OBJ_DIR span")
    lowers = any(word in direction for word in ("min", "low", "reduc", "decreas", "least", "cheap"))
    marks[goals[0]] = f"{'min' if lowers else 'max'} {left_side(0)}"
    return dict(sorted(marks.items()))


def _cue(record: Record, words: str, taken: dict[Span, str]) -> Span:
    """Of the spans with a comparison's words, the one with no number after it."""
    sentences, numbers = Sentences(record.text), record.spans_labelled("LIMIT", "PARAM")
    cues = [
        s
        for s in record.spans_labelled("CONST_DIR")
        if s.of(record.text) == words and s not in taken
    ]
    if not cues:
        raise InputError(f"the label '{words}' is not in the text")
    return max(
        cues,
        key=lambda cue: min(
            (n.start - cue.end for n in numbers if n > cue and sentences.around(cue).overlaps(n)),
            default=len(record.text),
        ),
    )
