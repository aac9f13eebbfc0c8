"""A graph written in NL4Opt's convention: numbers as they stand, and only inequalities."""

from collections.abc import Mapping
from dataclasses import replace

from prosolve.lp.graph.builder import build_program
from prosolve.lp.graph.names import name_variables
from prosolve.lp.graph.structure import Graph
from prosolve.lp.nl4opt.records import Formulation, Record
from prosolve.lp.number import Number, Span


def mentions_by_column(record: Record) -> dict[int, list[Span]]:
    mentions: dict[int, list[Span]] = {}
    for span in record.spans_labelled("VAR"):
        mentions.setdefault(record.column_of(span.of(record.text)), []).append(span)
    return mentions


def as_formulation(record: Record, graph: Graph) -> Formulation:
    """`graph` must have the record's variables as its items."""
    program = build_program(record.text, _as_spanned(record, graph), convert_units=False)
    columns = {
        name: record.column_of(items[0].of(record.text))
        for name, items in name_variables(record.text, graph).items()
    }

    def coefficients(terms: Mapping[str, Number]) -> list[float]:
        row = [0.0] * record.width
        for name, number in terms.items():
            row[columns[name]] += float(number.value)
        return row

    rows = []
    for constraint in program.constraints:
        row = [*coefficients(constraint.terms), float(constraint.limit.value)]
        # NL4Opt writes a fixed total as a cap, and "must be twice" as "at least twice".
        is_floor = constraint.operator[0] == ">" or (constraint.operator == "=" and not row[-1])
        rows.append([-entry + 0.0 for entry in row] if is_floor else row)
    return Formulation(coefficients(program.objective.terms), rows)


def _as_spanned(record: Record, graph: Graph) -> Graph:
    """NL4Opt takes "9 million" as 9 where its span holds only the "9". A share stays a share."""
    spanned = record.spans_labelled("PARAM", "LIMIT")
    anchors = {statement.anchor for statement in graph.statements}
    factors = dict(graph.factors)
    for key, factor in graph.factors.items():
        numeral = factor.numeral
        cut_short = any(span.overlaps(key) and span.end < key.end for span in spanned)
        if cut_short and not (key in anchors and factor.operands):
            factors[key] = replace(
                factor, numeral=replace(numeral, value=numeral.value / numeral.scale)
            )
    return replace(graph, factors=factors)
