"""NL4Opt's file format, and the canonical rows that its labels stand for."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from prosolve.errors import InputError
from prosolve.lp.number import Span
from prosolve.lp.text.numerals import find_numerals


@dataclass(frozen=True, slots=True)
class Formulation:
    """Coefficients in column order. A row `[a1, ..., an, b]` means a.x <= b."""

    objective: list[float]
    constraints: list[list[float]]


@dataclass(frozen=True, slots=True)
class Record:
    id: str
    text: str
    spans: dict[Span, str]
    """Each entity, with its label: VAR, PARAM, LIMIT, CONST_DIR, OBJ_DIR or OBJ_NAME."""
    columns: dict[str, int]
    declarations: list[dict[str, Any]]
    """The objective, then the constraints. Empty where the labels were not asked for."""

    @property
    def width(self) -> int:
        return max(self.columns.values()) + 1

    def column_of(self, name: str) -> int:
        """The column of a variable's name, or of the listed name that is most like it."""
        if name not in self.columns:
            name = max(
                self.columns, key=lambda n: SequenceMatcher(None, n.lower(), name.lower()).ratio()
            )
        return self.columns[name]

    def spans_labelled(self, *labels: str) -> list[Span]:
        return [span for span, label in self.spans.items() if label in labels]


def is_record(line: object) -> bool:
    values = list(line.values()) if isinstance(line, dict) else []
    return len(values) == 1 and isinstance(values[0], dict) and "document" in values[0]


def parse_record(line: Any, *, labelled: bool = True) -> Record:
    if not is_record(line):
        raise InputError('not an NL4Opt record: expected {"ID": {"document": ...}}')
    ((identifier, fields),) = line.items()
    try:
        spans = {Span(int(s["start"]), int(s["end"])): s["label"] for s in fields["spans"]}
        columns = {name: int(column) for name, column in fields["order_mapping"].items()}
        labels = [fields["obj_declaration"], *fields["const_declarations"]] if labelled else []
    except KeyError as error:
        raise InputError(f"the NL4Opt record has no {error}") from None
    except (TypeError, ValueError, AttributeError):
        raise InputError("the NL4Opt record's spans or order_mapping are malformed") from None
    text = fields["document"]
    if not isinstance(text, str) or any(not 0 <= a < b <= len(text) for a, b in spans):
        raise InputError("the NL4Opt record's spans do not lie in its document")
    if not columns or min(columns.values()) < 0 or max(columns.values()) > len(text):
        raise InputError("the NL4Opt record's order_mapping gives no usable columns")
    return Record(identifier, text, dict(sorted(spans.items())), columns, labels)


def gold_formulation(record: Record) -> Formulation:
    objective, *constraints = record.declarations
    try:
        terms = objective.get("terms") or dict.fromkeys(objective.get("vars", record.columns), "1")
        return Formulation(_coefficients(record, terms), [_row(record, c) for c in constraints])
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"a declaration of the NL4Opt record is malformed: {error}") from None


def label_value(label: str) -> float:
    if not (numerals := find_numerals(label)):
        raise InputError(f"the label '{label}' is not a number")
    return float(numerals[0].value) * (-1 if label.startswith("-") else 1)


def _coefficients(record: Record, terms: dict[str, str]) -> list[float]:
    row = [0.0] * record.width
    for name, label in terms.items():
        row[record.column_of(name)] = label_value(label)
    return row


def _row(record: Record, declaration: dict[str, Any]) -> list[float]:
    kind = declaration["type"]
    limit = 0.0 if kind in ("xy", "xby") else label_value(declaration["limit"])
    if kind == "sum":
        row = [1.0] * record.width
    elif kind == "linear":
        row = _coefficients(record, declaration["terms"])
    elif kind in ("xy", "xby"):
        row = _coefficients(record, {declaration["x_var"]: "1"})
        row[record.column_of(declaration["y_var"])] -= label_value(declaration.get("param", "1"))
    else:
        row = _coefficients(record, {declaration["var"]: "1"})
    if kind == "ratio":
        share = limit / 100 if limit > 1 else limit
        row, limit = [entry - share for entry in row], 0.0
    sign = -1 if declaration["operator"] == "GREATER_OR_EQUAL" else 1
    return [sign * entry + 0.0 for entry in (*row, limit)]
