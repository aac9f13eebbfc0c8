"""Turning chains of comparisons into labelled constraints."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from prosolve.lp.linear import Linear
from prosolve.lp.number import ONE, Span
from prosolve.lp.program import Constraint, Operator, Program
from prosolve.lp.readers.typed.declarations import Declarations
from prosolve.lp.readers.typed.grammar import NAME, RELATION, Chain, bare_name
from prosolve.lp.readers.typed.pieces import Joint
from prosolve.lp.readers.typed.statements import Statement

INFINITY = frozenset(["inf", "infinity"])
_FLIPPED: dict[Operator, Operator] = {"<=": ">=", ">=": "<=", "=": "=", "<": ">", ">": "<"}
_LABEL = re.compile(rf"{NAME}(?:[ -]\w+){{0,4}}")
_HEADING = re.compile(r"\b(?:constraints|conditions|restrictions|bounds|following|are)\b", re.I)
_LP_FILE = re.compile(r"^ *+(?:m(?:ax|in)\w*: [^\n;]*+;|end *+$)", re.IGNORECASE | re.MULTILINE)
_BRACKETED_END = re.compile(r"\d ?\(\d{1,2}\)$")
_SPACED_END = re.compile(rf"{RELATION} *+[\d.]++ ++{NAME}$")
_LIST_ITEM = re.compile(rf"{NAME}(?: *+$| *+(?:>=|≥) *+0$| +\w)")
_LOWER_HALF = re.compile(rf"-?[\d.]++ *+(?:<=?|≤) *+{NAME}")
_UPPER_HALF = re.compile(rf"{NAME}(?: *+(?:<=?|≤) *+[\d.]++)?")


@dataclass(slots=True)
class Rows:
    constraints: list[Constraint] = field(default_factory=list)
    labels: set[Statement] = field(default_factory=set)
    faults: list[tuple[Span, str]] = field(default_factory=list)


def read_rows(text: str, statements: list[Statement], declared: Declarations) -> Rows:
    """Comparisons that only give a variable's sign are added to `declared` instead."""
    rows = Rows()
    for position, statement in enumerate(statements):
        if not statement.chain or statement.direction:
            continue
        label = ""
        if statement.joint is Joint.COLON and not (before := statements[position - 1]).chain:
            rows.labels.add(before)
            words = before.span.of(text)
            if _LABEL.fullmatch(words) and not _HEADING.search(words):
                label = "_".join(re.findall(r"\w+", words))
        following = statements[position + 1 : position + 2]
        if fault := _ambiguity(text, statement, statement.chain, following):
            rows.faults.append((statement.span, fault))
        for row in _comparisons(statement, statement.chain, declared.sharing.get(statement, [])):
            finite = [key for key in row.terms if key not in INFINITY]
            if len(finite) < len(row.terms):
                if not _is_no_limit(row):
                    rows.faults.append((statement.span, "has an infinite limit that nothing meets"))
                elif len(finite) == 1 and row.operator.startswith(">"):
                    declared.add(finite, {"free"})
            elif _only_says_not_negative(row):
                declared.add(row.terms, {"nonnegative"})
            else:
                rows.constraints.append(replace(row, label=label))
    rows.constraints = list(_with_unique_labels(rows.constraints))
    return rows


def _comparisons(statement: Statement, chain: Chain, sharing: list[str]) -> Iterator[Constraint]:
    for sides in (*([Linear({key: ONE}), *chain.sides[1:]] for key in sharing), chain.sides):
        for (left, right), operator in zip(pairwise(sides), chain.operators, strict=True):
            if left.terms.keys() <= INFINITY:
                left, right, operator = right, left, _FLIPPED[operator]
            yield (left - right).as_constraint("", operator, statement.span)


def _ambiguity(
    text: str, statement: Statement, chain: Chain, following: list[Statement]
) -> str | None:
    source = statement.algebra.of(text)
    listed = next((s.span.of(text) for s in following if s.joint is Joint.LIST), "")
    if not statement.is_plain:
        return "has words that may change its meaning: give the constraint alone"
    if _runs_together(chain) or (_SPACED_END.search(source) and _LIST_ITEM.match(listed)):
        return "may be constraints that run together: separate them with semicolons"
    if (
        source.startswith("- ")
        and statement.joint is not Joint.LIST
        and _starts_line(text, statement)
    ):
        return "starts with a dash that may be a bullet or a minus sign: drop it or close it up"
    if _BRACKETED_END.search(source):
        return "may end in a product or an equation number: write * or drop the number"
    if _LOWER_HALF.fullmatch(source) and _UPPER_HALF.fullmatch(listed):
        return "may start a range for several variables: give each its own"
    return None


def _starts_line(text: str, statement: Statement) -> bool:
    start = statement.span.start
    return not text[text.rfind("\n", 0, start) + 1 : start].strip()


def _runs_together(chain: Chain) -> bool:
    """ "1 <= x + y <= 4" and "x <= y <= z" are chains; "x <= 4 y <= 3" has lost a separator."""
    if len(chain.sides) < 3:
        return False
    first, *middle, last = chain.sides
    is_range = len(middle) == 1 and {*first.terms, *last.terms} <= INFINITY
    is_one_way = len({operator[0] for operator in chain.operators}) == 1
    return not (is_one_way and (is_range or all(map(bare_name, middle))))


def _is_no_limit(row: Constraint) -> bool:
    signs = {number.value < 0 for key, number in row.terms.items() if key in INFINITY}
    return row.operator != "=" and signs == {row.operator.startswith("<")}


def _only_says_not_negative(row: Constraint) -> bool:
    return list(row.terms.values()) == [ONE] and row.operator == ">=" and not row.limit.value


def _with_unique_labels(constraints: list[Constraint]) -> Iterator[Constraint]:
    copies: dict[str, int] = {}
    for number, row in enumerate(constraints, 1):
        label = row.label or f"c{number}"
        copies[label] = copies.get(label, 0) + 1
        yield replace(row, label=label if copies[label] == 1 else f"{label}_{copies[label]}")


def strictness_faults(text: str, program: Program) -> Iterator[tuple[Span, str]]:
    """In an LP file "<" means "<=", which matters over whole numbers."""
    if _LP_FILE.search(text):
        for row in program.constraints:
            if row.span and row.operator in ("<", ">") and program.is_whole(row):
                yield row.span, f"may mean {row.operator}=, as it does in LP files: write which"
                return
