"""An explanation in the problem's own words and units."""

import re
import textwrap
from collections.abc import Iterator

from prosolve.lp.algebra import format_constraint
from prosolve.lp.explaining.explanation import Explanation, Use
from prosolve.lp.explaining.relaxation import closed_rows, relaxed, total
from prosolve.lp.explaining.sensitivity import Range, Sensitivity
from prosolve.lp.number import ZERO, Number
from prosolve.lp.phrasing import context, format_value, format_values, is_zero, phrase, wrap
from prosolve.lp.program import Constraint, Kind, Program
from prosolve.lp.result import Result
from prosolve.lp.text.layout import plain_spacing
from prosolve.lp.text.numerals import find_numerals


def format_explanation(explanation: Explanation) -> str:
    result = explanation.result
    program, source = result.solved_program(), _Source(result)
    if explanation.is_smallest_conflict is not None:
        sections = [_conflict(explanation, program)]
    elif explanation.endless_step is not None:
        sections = [_endless(explanation.endless_step, program)]
    else:
        sections = [_uses(explanation.uses, program, source), _other_optima(explanation)]
        if prices := explanation.sensitivity:
            sections += [_relaxation(prices)] if explanation.from_relaxation else []
            sections += [_limit_prices(prices, program, source), _rates(prices, program, source)]
        if explanation.dual:
            title = "Dual of the relaxation" if explanation.from_relaxation else "Dual"
            sections.append(iter([title, textwrap.indent(str(explanation.dual), "  ")]))
    return "\n\n".join(filter(None, map("\n".join, sections)))


class _Source:
    """Takes a number of the algebra back to how the text has it: 1,800 minutes to 30 hours."""

    def __init__(self, result: Result) -> None:
        self.text = result.text
        is_prose = result.confidence is not None
        numerals = find_numerals(plain_spacing(self.text)) if is_prose else ()
        self.numerals = {numeral.span: numeral for numeral in numerals}

    def written(self, number: Number) -> tuple[str, float]:
        """The quoted words, and what one of their units is in the algebra's."""
        numeral = self.numerals.get(number.spans[0]) if len(number.spans) == 1 else None
        if (
            not numeral
            or not numeral.value
            or not number.value
            or re.search("[+/]| - ", number.working)
        ):
            return "", 1.0
        # "20k" and "2 million" are thought of in full, and "12%" in points.
        shown = numeral.value / numeral.scale if numeral.scale < 1 else numeral.value
        unit = float(number.value / (-shown if numeral.negative else shown))
        # A number that changed sides is clearer as the algebra has it.
        return (context(self.text, numeral.span), unit) if unit > 0 else ("", 1.0)


def _uses(uses: tuple[Use, ...], program: Program, source: _Source) -> Iterator[str]:
    if uses:
        yield "What limits the answer"
    for use, row in zip(uses, closed_rows(program), strict=True):
        words, unit = source.written(row.limit)
        slack = format_value(use.slack / unit)
        if use.binding:
            state = "binding"
        elif not words:
            state = f"slack {slack}"
        else:
            state = f"{slack} {'left over' if row.operator == '<=' else 'more than needed'}"
        words = words or f'"{phrase(source.text, row.span) or format_constraint(row)}"'
        yield wrap(f"{use.label}, {words}: {state}", 2)


def _other_optima(explanation: Explanation) -> Iterator[str]:
    if explanation.other_optimum:
        yield wrap(
            f"Other plans are just as good, such as {format_values(explanation.other_optimum)}."
        )
    else:
        yield {
            True: "This is the only optimum.",
            False: "Other plans are just as good, without end.",
            None: "It was not settled whether other plans are just as good.",
        }[explanation.is_unique]


def _relaxation(prices: Sensitivity) -> Iterator[str]:
    plan = format_values({variable.name: variable.value for variable in prices.variables})
    yield wrap(
        "Whole amounts have no shadow prices. All that follows is for the relaxation, which allows "
        f"fractions and reaches {format_value(prices.objective)} at {plan}."
    )


def _limit_prices(prices: Sensitivity, program: Program, source: _Source) -> Iterator[str]:
    if prices.limits:
        yield "Shadow prices: how the objective changes when one limit rises by 1"
    for price, row in zip(prices.limits, relaxed(program).constraints, strict=True):
        words, unit = source.written(row.limit)
        change = _signed(price.shadow_price * unit)
        words = words or format_constraint(row)
        yield wrap(f"{row.label}, {words}: {change}, for {_limits(price.range, unit)}", 2)


def _rates(prices: Sensitivity, program: Program, source: _Source) -> Iterator[str]:
    yield "Objective coefficients: how far one may move before the plan changes"
    for price in prices.variables:
        rate = program.objective.terms.get(price.name, ZERO)
        words, unit = source.written(rate)
        line = f"{price.name}, {words or f'now {rate}'}: {_limits(price.range, unit, 'value')}"
        if price.reduced_cost:
            line += f"; each one forced in gives {_signed(price.reduced_cost)} (its reduced cost)"
        yield wrap(line, 2)


def _signed(value: float) -> str:
    return ("+" if value > 0 else "") + format_value(value)


def _limits(ends: Range, unit: float, noun: str = "limit") -> str:
    low, high = (None if end is None else format_value(end / unit) for end in ends)
    if low is None:
        return f"any {noun}" if high is None else f"{noun}s up to {high}"
    return f"{noun}s from {low} up" if high is None else f"{noun}s from {low} to {high}"


def _conflict(explanation: Explanation, program: Program) -> Iterator[str]:
    yield "This cannot hold" if len(explanation.conflict) == 1 else "These cannot all hold"
    for row in explanation.conflict:
        yield from _quoted_row(explanation.result.text, row)
    named = {name for row in explanation.conflict for name in row.terms}
    involved = [variable for variable in program.variables if variable.name in named]
    rules = {
        "never negative": [v.name for v in involved if not v.free],
        "whole": [v.name for v in involved if v.kind is Kind.INTEGER],
        "0 or 1": [v.name for v in involved if v.kind is Kind.BINARY],
    }
    yield from (wrap(f"{rule}: {', '.join(names)}", 2) for rule, names in rules.items() if names)
    if not explanation.is_smallest_conflict:
        yield "The search stopped early, so a smaller conflict may exist."


def _quoted_row(text: str, row: Constraint) -> Iterator[str]:
    yield f"  {row.label}: {format_constraint(row)}"
    words = phrase(text, row.span)
    if words and not words.replace(" ", "").endswith(format_constraint(row).replace(" ", "")):
        yield wrap(f'"{words}"', 6)


def _endless(step: dict[str, float], program: Program) -> Iterator[str]:
    full_step = {variable.name: step.get(variable.name, 0) for variable in program.variables}
    gain = total(program.objective.terms, full_step)
    if is_zero(gain):
        yield "The direction in which it improves is too slight to show."
        return
    moves = ", ".join(f"{name} by {_signed(size)}" for name, size in step.items())
    yield wrap(
        f"Nothing stops this step from being taken again and again: change {moves}. The objective "
        f"changes by {_signed(gain)} each time. Is a limit missing, or the wrong way round?"
    )
