"""The grammar of one piece of algebra: an expression, or a chain of comparisons."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, v_args
from lark.exceptions import VisitError

from prosolve.errors import InputError
from prosolve.lp.linear import Linear
from prosolve.lp.number import ONE, ZERO, Number, Span
from prosolve.lp.program import Operator

NAME = r"[^\W\d_](?:_\{\w+\}|\w)*"
MAX_NESTING = 50
_GRAMMAR = rf"""
    chain: sum (RELATION sum)*
    sum: SIGN? product (SIGN product)*
    ?product: atom
        | product _TIMES signed -> multiply
        | product "/" signed -> divide
        | product group -> multiply
        | product variable -> scale
    ?signed: atom | SIGN atom -> sum
    ?atom: NUMBER -> number
        | "\\frac" "{{" sum "}}" "{{" sum "}}" -> divide
        | variable
        | group
    ?group: "(" sum ")"
    variable: NAME
    NAME: /{NAME}/
    NUMBER: /((\d{{1,3}}(,\d{{3}})+(?!\d)|\d+)(\.\d+)?|\.\d+)([eE][-+]?\d\d?(?!\w))?%?/
    RELATION.2: /<=|=<|>=|=>|==|[<>=≤≥≦≧⩽⩾]/
    SIGN: /[-+−–]/
    _TIMES: /[*×·⋅]/
    %ignore /\s+/
"""
_OPERATORS: dict[str, Operator] = {"<": "<", ">": ">", "=": "=", "==": "="}
_OPERATORS |= dict.fromkeys(("<=", "=<", "≤", "≦", "⩽"), "<=")
_OPERATORS |= dict.fromkeys((">=", "=>", "≥", "≧", "⩾"), ">=")

Chain = tuple[list[Linear], list[Operator]]


class NotLinearError(Exception):
    """Well-formed algebra that multiplies or divides by a variable."""


def parse_chain(text: str, span: Span, rename: Callable[[str], str]) -> Chain | None:
    """The sides and operators in a stretch of text, or None if it is not algebra."""
    source = span.of(text)
    depth = 0
    for bracket in re.findall(r"[(){}]", source):
        depth += 1 if bracket in "({" else -1
        if depth > MAX_NESTING:
            raise InputError(f"brackets are nested deeper than the limit of {MAX_NESTING}")
    try:
        return _Evaluator(span.start, rename).transform(_parser().parse(source))
    except (UnexpectedInput, RecursionError):
        return None
    except VisitError as error:
        if isinstance(error.orig_exc, NotLinearError):
            raise error.orig_exc from None
        return None


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="chain", parser="lalr")


@v_args(inline=True)
class _Evaluator(Transformer[Token, Chain]):
    def __init__(self, offset: int, rename: Callable[[str], str]) -> None:
        super().__init__()
        self.offset, self.rename = offset, rename

    def chain(self, *parts: Any) -> Chain:
        return list(parts[::2]), [_OPERATORS[relation] for relation in parts[1::2]]

    def sum(self, *parts: Token | Linear) -> Linear:
        total, sign = Linear(), "+"
        for part in parts:
            if isinstance(part, Linear):
                total += part if sign == "+" else -part
            else:
                sign = part
        return total

    def multiply(self, left: Linear, right: Linear) -> Linear:
        if left.terms and right.terms:
            raise NotLinearError
        factor, other = (right, left) if left.terms else (left, right)
        return other.times(factor.constant or ZERO)

    def scale(self, left: Linear, variable: Linear) -> Linear:
        if left.terms:
            raise ValueError("two words in a row are prose")
        return self.multiply(left, variable)

    def divide(self, left: Linear, right: Linear) -> Linear:
        if right.terms:
            raise NotLinearError
        return left.times((right.constant or ZERO).inverse())

    def number(self, token: Token) -> Linear:
        value = Fraction(token.replace(",", "").rstrip("%")) / (100 if token.endswith("%") else 1)
        start = self.offset + (token.start_pos or 0)
        return Linear(constant=Number(value, (Span(start, start + len(token)),)))

    def variable(self, token: Token) -> Linear:
        return Linear({self.rename(str(token)): ONE})
