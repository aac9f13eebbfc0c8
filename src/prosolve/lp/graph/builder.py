"""From a graph to its program. All arithmetic and unit conversion happens here, in plain code."""

from collections.abc import Iterator
from fractions import Fraction

from prosolve.lp.graph.names import name_variables
from prosolve.lp.graph.structure import Graph, Links, Statement
from prosolve.lp.graph.units import RowUnits
from prosolve.lp.linear import Linear
from prosolve.lp.number import ONE, Number, Span
from prosolve.lp.program import Constraint, Kind, Operator, Program, Variable
from prosolve.lp.text.layout import Sentences
from prosolve.lp.text.units import conversion

_PLAIN_OPERATORS: dict[str, Operator] = {"<=": "<=", ">=": ">=", "=": "=", "<": "<", ">": ">"}


def build_program(text: str, graph: Graph, *, convert_units: bool = True) -> Program:
    return _Builder(text, graph, convert_units).program()


class _Builder:
    def __init__(self, text: str, graph: Graph, convert_units: bool) -> None:
        self.graph = graph
        self.convert_units = convert_units
        self.units = RowUnits(text, graph)
        self.sentences = Sentences(text)
        self.variables = name_variables(text, graph)

    def program(self) -> Program:
        constraints: list[Constraint] = []
        for statement in self.graph.statements:
            phrase = self.sentences.around(statement.anchor)
            for row, operator in self._comparisons(statement):
                constraints.append(row.as_constraint(f"c{len(constraints) + 1}", operator, phrase))
        goal = self.graph.objective
        objective = self._sum(goal.members, self.units.unit_for(goal.members, larger=True))
        return Program(
            tuple(map(self._variable, self.variables)),
            objective.as_objective(
                "maximize" if goal.operator == "maximize" else "minimize",
                self.sentences.around(goal.anchor),
            ),
            tuple(constraints),
        )

    def _variable(self, name: str) -> Variable:
        items = [self.graph.items[key] for key in self.variables[name]]
        kind = max((item.kind for item in items), key=list(Kind).index)
        return Variable(name, kind, spans=tuple(s for item in items for s in item.mentions))

    def _comparisons(self, statement: Statement) -> Iterator[tuple[Linear, Operator]]:
        for row in self._rows(statement):
            if statement.implied_one:
                row -= Linear(constant=Number(Fraction(1), (statement.anchor,)))
            if statement.operator == "within":
                yield row, "<="
                yield Linear(row.terms, row.constant and -row.constant), ">="
            else:
                yield row, _PLAIN_OPERATORS[statement.operator]

    def _rows(self, statement: Statement) -> Iterator[Linear]:
        added = {key: 1 for key, sign in statement.members.items() if sign > 0}
        subtracted = {key: 1 for key, sign in statement.members.items() if sign < 0}
        groups: dict[int | None, Links] = {}
        for key in added:
            splits = statement.each_quantity and key in self.graph.factors
            groups.setdefault(self.graph.factors[key].quantity if splits else None, {})[key] = 1
        for group in list(groups.values()) or [{}]:
            unit = self.units.unit_for(group | subtracted)
            left, right = self._sum(group, unit), self._sum(subtracted, unit)
            if not statement.each_item:
                yield left - right
            elif not left.terms:
                left += Linear(dict.fromkeys(self.variables, ONE))
            for item in statement.each_item:
                names = {name for name, items in self.variables.items() if item in items}
                yield left.only(names) - right

    def _sum(self, links: Links, unit: str | None) -> Linear:
        total = Linear()
        for sign in (1, -1):
            keys = [key for key in links if links[key] == sign]
            part = self._count([key for key in keys if key in self.graph.items])
            for key in keys:
                if key in self.graph.factors:
                    part += self._product(key, unit)
            total += part if sign > 0 else -part
        order = [name for name in self.variables if name in total.terms]
        return Linear({name: total.terms[name] for name in order}, total.constant)

    def _count(self, chosen: list[Span]) -> Linear:
        indices = {self.graph.items[key].index for key in chosen}
        names = (
            name
            for name, items in self.variables.items()
            if chosen and sum(key in chosen for key in items) == len(indices)
        )
        return Linear(dict.fromkeys(names, ONE))

    def _product(self, key: Span, unit: str | None) -> Linear:
        factor = self.graph.factors[key]
        numeral = factor.numeral
        number = Number(-numeral.value if numeral.negative else numeral.value, (numeral.span,))
        if factor.inverse and numeral.value:
            number = number.inverse() * self._rate(numeral.per, unit)
        else:
            number *= self._rate(numeral.unit, unit)
        if not factor.operands:
            return Linear(constant=number)
        # "$32 per hour" wants its operands in hours; "30% of" leaves them in the row's unit.
        inner_unit = numeral.per if numeral.unit or numeral.per else unit
        return self._sum(factor.operands, inner_unit).times(number)

    def _rate(self, unit: str | None, target: str | None) -> Number:
        rate = conversion(unit, target) if self.convert_units and unit != target else None
        return Number(rate) if rate else ONE
