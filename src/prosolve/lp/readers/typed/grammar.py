"""The grammar of one piece of algebra: an expression, or a chain of comparisons."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import accumulate
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput

from prosolve.lp.linear import Linear
from prosolve.lp.number import ONE, ZERO, Number, Span
from prosolve.lp.program import Operator

NAME = r"[^\W\d_¼-¾⅐-⅞](?:_\{\w+\}|\[\w+\]|\w)*+"
RELATION = r"(?:[<>] ?=|=[<>=]|[<>=≤≥])"
NOT_LINEAR = "is not linear"
NOT_ALGEBRA = "could not be read as algebra"

# Both limits keep the work linear in the length of the text.
_MAX_NESTING = 10
_MAX_NUMBERS_IN_PRODUCT = 16
_MAX_BITS = 1000
_GRAMMAR = rf"""
    chain: sum (RELATION sum)*
    sum: SIGN? _product (SIGN SIGN? _product)*
    _product: _atom | product
    product: _atom (TIMES SIGN? _atom | NAME | group)+
    _atom: NUMBER | NAME | group | fraction
    group: "(" sum ")"
    fraction: "\\frac" "{{" sum "}}" "{{" sum "}}"
    NAME: /{NAME}/
    NUMBER.2: /\d*[¼-¾⅐-⅞]/
        | /(([1-9]\d{{0,2}}((,|\{{,\}})\d{{3}})+(?!\d)|\d+)(\.\d+)?|\.\d+)([eE][-+]?\d\d?(?!\w))?%?/
    RELATION: /{RELATION}/
    SIGN: /[-+]/
    TIMES: /[*\/]/
    %ignore /\s+/
"""
_OPERATORS: dict[str, Operator] = {"<": "<", ">": ">", "=": "=", "==": "="}
_OPERATORS |= dict.fromkeys(("<=", "< =", "=<", "≤"), "<=")
_OPERATORS |= dict.fromkeys((">=", "> =", "=>", "≥"), ">=")


@dataclass(frozen=True, slots=True)
class Chain:
    sides: list[Linear]
    operators: list[Operator]
    mentions: list[tuple[str, Span]]
    """Every name, in order, as the sides have it."""


class UnreadableError(Exception):
    """The message completes a sentence that starts with the quoted text."""


def parse_chain(text: str, span: Span, rename: Callable[[str], str] = str) -> Chain:
    source = span.of(text)
    depths = accumulate(1 if bracket in "({" else -1 for bracket in re.findall("[(){}]", source))
    if max(depths, default=0) > _MAX_NESTING:
        raise UnreadableError(f"has brackets nested more than {_MAX_NESTING} deep")
    try:
        parts: list[Any] = _parser().parse(source).children
    except UnexpectedInput:
        raise UnreadableError(NOT_ALGEBRA) from None
    evaluator = _Evaluator(span.start, rename)
    sides = [evaluator.sum(side) for side in parts[::2]]
    return Chain(sides, [_OPERATORS[relation] for relation in parts[1::2]], evaluator.mentions)


def bare_name(side: Linear) -> str | None:
    """The name, if that is all that was written."""
    if len(side.terms) != 1 or side.constant:
        return None
    ((name, number),) = side.terms.items()
    return name if number == ONE and not number.spans else None


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="chain", parser="lalr", lexer="basic")


class _Evaluator:
    def __init__(self, offset: int, rename: Callable[[str], str]) -> None:
        self.offset, self.rename = offset, rename
        self.mentions: list[tuple[str, Span]] = []

    def sum(self, tree: Any) -> Linear:
        # Not `Linear.__add__`, which would copy every earlier term at each step.
        totals: dict[str | None, Number] = {}
        negative = False
        for part in tree.children:
            if isinstance(part, Token) and part.type == "SIGN":
                negative ^= part == "-"
                continue
            value = -self._value(part) if negative else self._value(part)
            negative = False
            for name, number in (*value.terms.items(), (None, value.constant)):
                if number:
                    totals[name] = _checked(totals[name] + number if name in totals else number)
        return Linear({name: n for name, n in totals.items() if name}, totals.get(None))

    def _value(self, part: Any) -> Linear:
        if isinstance(part, Token):
            start = self.offset + (part.start_pos or 0)
            span = Span(start, start + len(part))
            if part.type == "NUMBER":
                return Linear(constant=Number(_number(part), (span,)))
            self.mentions.append((name := self.rename(str(part)), span))
            return Linear({name: ONE})
        if part.data == "product":
            return self._product(part.children)
        first, *below = map(self.sum, part.children)
        return _divide(first, below[0]) if below else first

    def _product(self, parts: list[Any]) -> Linear:
        total, operator, negative = self._value(parts[0]), "", False
        for part in parts[1:]:
            if isinstance(part, Token) and part.type == "TIMES":
                operator = part
            elif isinstance(part, Token) and part.type == "SIGN":
                negative = part == "-"
            else:
                factor = -self._value(part) if negative else self._value(part)
                if total.terms and not operator and not _is_bracketed_sum(part, factor):
                    # Two words in a row are prose, and "x(2)" may be a subscript.
                    raise UnreadableError(NOT_ALGEBRA)
                total = _divide(total, factor) if operator == "/" else _multiply(total, factor)
                operator, negative = "", False
        return total


def _is_bracketed_sum(part: Token | Tree[Token], value: Linear) -> bool:
    return isinstance(part, Tree) and bool(value.terms or (value.constant or ZERO).working)


def _multiply(left: Linear, right: Linear) -> Linear:
    if left.terms and right.terms:
        raise UnreadableError(NOT_LINEAR)
    factor, other = (left, right) if right.terms else (right, left)
    scale = factor.constant or ZERO
    most = max(len(number.spans) for number in (*other.terms.values(), other.constant or ZERO))
    if len(scale.spans) + most > _MAX_NUMBERS_IN_PRODUCT:
        raise UnreadableError(f"has a product of more than {_MAX_NUMBERS_IN_PRODUCT} numbers")
    return other.times(scale)


def _divide(left: Linear, right: Linear) -> Linear:
    if right.terms:
        raise UnreadableError(NOT_LINEAR)
    if not right.constant or not right.constant.value:
        raise UnreadableError("divides by zero")
    return _multiply(left, Linear(constant=right.constant.inverse()))


def _number(written: str) -> Fraction:
    if written.isdecimal():
        return Fraction(int(written))
    if written[-1].isnumeric() and not written[-1].isdecimal():
        part = Fraction(unicodedata.numeric(written[-1])).limit_denominator(10)
        return int(written[:-1] or 0) + part
    return Fraction(re.sub("[,{}%]", "", written)) / (100 if written.endswith("%") else 1)


def _checked(number: Number) -> Number:
    if max(map(int.bit_length, number.value.as_integer_ratio())) > _MAX_BITS:
        raise UnreadableError("has a number with too many digits")
    return number
