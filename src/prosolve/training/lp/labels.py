"""The meaning of the labels inside marks: from labelled spans to a graph."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from prosolve.errors import InputError
from prosolve.lp.graph.structure import Factor, Graph, Item, Links, Statement
from prosolve.lp.number import Span
from prosolve.lp.program import Kind
from prosolve.lp.text.numerals import Numeral, find_numerals

_ITEM = re.compile(r"[a-zA-Z]")
_FACT = re.compile(r"([-/]{0,2})([a-z][a-z0-9_]*) ?:(.*)")
_OBJECTIVE = re.compile(r"(max|min) ([^<=>#]+)")
_STATEMENT = re.compile(r"(.+?)(<=|>=|=|<|>|\bwithin\b)(.+)")
_TERM = re.compile(r"([+-]?)((?:[^+\-()]|\([^()]*\))+)")
_EACH = re.compile(r"each ?\(([^()]*)\)")
_SELECTION = re.compile(r"([a-z][a-z0-9_]*) ?(?:\(([^()]*)\))?")


def graph_from_labels(text: str, marks: dict[Span, str], kinds: dict[str, Kind]) -> Graph:
    return _Labels(text, marks, kinds).graph()


class _Labels:
    def __init__(self, text: str, marks: dict[Span, str], kinds: dict[str, Kind]) -> None:
        self.text, self.marks = text, marks
        self.numerals = find_numerals(text)
        self.items: dict[Span, Item] = {}
        self.item_named: dict[str, Span] = {}
        self.factors: dict[Span, Factor] = {}
        self.quantities: dict[str, Links] = {}
        self.operand_labels: dict[Span, str] = {}
        self.resolving: set[Span] = set()
        for span, label in marks.items():
            if _ITEM.fullmatch(label):
                key = self.item_named.setdefault(label, span)
                kind = kinds.get(label, kinds.get("all", Kind.CONTINUOUS))
                item = self.items.setdefault(key, Item([], int(label.isupper()), kind))
                item.mentions.append(span)
        if unknown := set(kinds) - {"all", *self.item_named}:
            raise InputError(f"the === line names '{min(unknown)}', which is not an item")
        if not self.items:
            raise InputError("no item is marked")

    def graph(self) -> Graph:
        others = {}
        for span, label in self.marks.items():
            if fact := _FACT.fullmatch(label):
                with self._blaming(span):
                    self._add_fact(span, *fact.groups())
            elif not _ITEM.fullmatch(label):
                others[span] = label
        for key in list(self.factors):
            with self._blaming(key):
                self._resolve(key)
        statements, objectives = [], []
        for span, label in others.items():
            with self._blaming(span):
                if goal := _OBJECTIVE.fullmatch(label):
                    objectives.append(Statement(span, f"{goal[1]}imize", self._links(goal[2])))
                else:
                    statements.append(self._statement(span, label))
        if len(objectives) != 1:
            raise InputError(f"{len(objectives)} objectives are marked; there must be one")
        used = {key for row in statements + objectives for key in row.members}
        used |= {key for factor in self.factors.values() for key in factor.operands}
        for key in self.factors.keys() - used:
            with self._blaming(key):
                raise InputError("no statement uses this fact")
        return Graph(self.items, dict(sorted(self.factors.items())), statements, objectives[0])

    @contextmanager
    def _blaming(self, span: Span) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            mark = next(mark for mark in self.marks if mark.overlaps(span))
            raise InputError(f"[{mark.of(self.text)}|{self.marks[mark]}]: {error}") from None

    def _numeral(self, span: Span) -> Numeral:
        found = [numeral for numeral in self.numerals if numeral.span.overlaps(span)]
        if len(found) != 1:
            raise InputError(f"the mark must hold one number, and holds {len(found)}")
        if sum(mark.overlaps(found[0].span) for mark in self.marks) > 1:
            raise InputError(f"'{found[0].span.of(self.text)}' is one number, under two marks")
        return found[0]

    def _add_fact(self, span: Span, prefix: str, name: str, operands: str) -> None:
        if name == "all" or name in self.item_named:
            raise InputError(f"'{name}' names items, so it cannot name a quantity")
        numeral = self._numeral(span)
        self.quantities.setdefault(name, {})[numeral.span] = -1 if "-" in prefix else 1
        quantity = list(self.quantities).index(name)
        self.factors[numeral.span] = Factor(numeral, {}, "/" in prefix, quantity)
        self.operand_labels[numeral.span] = operands

    def _resolve(self, key: Span) -> Factor:
        if key in self.resolving:
            raise InputError("a quantity is defined by itself")
        if key in self.operand_labels:
            self.resolving.add(key)
            self.factors[key].operands = self._links(self.operand_labels.pop(key))
            for operand in self.factors[key].operands.keys() & self.factors.keys():
                self._resolve(operand)
            self.resolving.remove(key)
        return self.factors[key]

    def _statement(self, span: Span, label: str) -> Statement:
        if not (parts := _STATEMENT.fullmatch(label)):
            raise InputError("this is not an item, a fact, a statement or an objective")
        left, operator, right = (part.strip() for part in parts.groups())
        if label.count("#") > 1:
            raise InputError("# may stand only once")
        statement = Statement(self._numeral(span).span if "#" in label else span, operator)
        if each := _EACH.search(left):
            left = left.replace(each[0], "").strip()
            names = each[1].replace(",", " ").replace("+", " ").split()
            if all(name in self.quantities for name in names):
                statement.each_quantity, left = True, " + ".join(names) + left
            else:
                statement.each_item = self._items_named(" ".join(names))
        if right == "1" and "#" not in label:
            statement.implied_one, right = True, ""
        terms = self._terms(left) + [(-sign, term) for sign, term in self._terms(right)]
        statement.members = self._combine([t for t in terms if t[1] != "0"], statement.anchor)
        return statement

    def _terms(self, label: str) -> list[tuple[int, str]]:
        label = label.strip()
        if _TERM.sub("", label).strip():
            raise InputError(f"cannot read '{label}'")
        return [(-1 if s == "-" else 1, t.strip()) for s, t in _TERM.findall(label) if t.strip()]

    def _links(self, label: str) -> Links:
        return self._combine(self._terms(label), None)

    def _combine(self, terms: list[tuple[int, str]], anchor: Span | None) -> Links:
        signs: Counter[Span] = Counter()
        variables: Counter[tuple[Span, ...]] = Counter()
        for sign, term in terms:
            if term.startswith("#") and anchor:
                operands = term[1:].strip(" *").removeprefix("(")
                operands = operands[:-1] if operands.count(")") > operands.count("(") else operands
                self.factors[anchor] = Factor(self._numeral(anchor), self._links(operands))
                signs[anchor] += sign
            elif (selection := _SELECTION.fullmatch(term)) and selection[1] in self.quantities:
                for key, own_sign in self._facts(selection[1], selection[2]).items():
                    signs[key] += sign * own_sign
            else:
                for variable in self._variables(term):
                    variables[variable] += sign
        links = {key: sign for key, sign in signs.items() if sign}
        if any(abs(sign) > 1 for sign in (*signs.values(), *variables.values())):
            raise InputError("something is counted twice")
        return links | self._item_links(variables)

    def _item_links(self, variables: Counter[tuple[Span, ...]]) -> Links:
        links: Links = {}
        everything = self._variables("all")
        for sign in (1, -1):
            chosen = {variable for variable, count in variables.items() if count == sign}
            by_index = [set(items) for items in zip(*chosen, strict=True)]
            if chosen and chosen != set(itertools.product(*by_index)):
                raise InputError("these pairs are not all the pairs of some items")
            for index, items in enumerate(by_index):
                # An index that is taken whole need not be linked, unless all of them are.
                if chosen == everything or items != {variable[index] for variable in everything}:
                    if items & links.keys():
                        raise InputError("an item of two indices stands on both sides")
                    links |= dict.fromkeys(sorted(items), sign)
        return links

    def _items_named(self, term: str) -> list[Span]:
        if term.strip() == "all":
            return list(self.items)
        letters = re.sub(r"[ ,+]", "", term)
        if re.search(r"[a-z]{2}", term) or not set(letters) <= self.item_named.keys():
            raise InputError(f"'{term}' is not a marked item or a quantity")
        return [self.item_named[letter] for letter in letters]

    def _variables(self, term: str) -> set[tuple[Span, ...]]:
        return self._pairs(self._items_named(term))

    def _pairs(self, chosen: list[Span]) -> set[tuple[Span, ...]]:
        indices = sorted({item.index for item in self.items.values()})
        by_index = ([key for key in self.items if self.items[key].index == i] for i in indices)
        selected = ([key for key in keys if key in chosen] or keys for keys in by_index)
        return set(itertools.product(*selected))

    def _facts(self, name: str, selection: str | None) -> Links:
        if selection is None:
            return self.quantities[name]
        wanted, facts = self._variables(selection), {}
        for key, sign in self.quantities[name].items():
            reached = self._reach(key)
            if reached & wanted:
                if reached - wanted:
                    raise InputError(
                        f"a fact of '{name}' is shared with items outside ({selection})"
                    )
                facts[key] = sign
        if not facts:
            raise InputError(f"'{name}' has no fact for ({selection})")
        return facts

    def _reach(self, key: Span) -> set[tuple[Span, ...]]:
        operands = self._resolve(key).operands
        items = [operand for operand in operands if operand in self.items]
        nested = (self._reach(operand) for operand in operands if operand in self.factors)
        return (self._pairs(items) if items else set()).union(*nested)
