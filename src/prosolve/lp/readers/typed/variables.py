"""Each variable's kind and sign, and doubts about names that may not be variables at all."""

import re
from collections.abc import Iterator

from prosolve.lp.algebra import points_below_zero
from prosolve.lp.number import ZERO
from prosolve.lp.program import Constraint, Kind, Variable
from prosolve.lp.readers.typed.declarations import Declarations
from prosolve.lp.readers.typed.grammar import Chain, bare_name
from prosolve.lp.readers.typed.names import Names
from prosolve.lp.readers.typed.objective import equated_goal
from prosolve.lp.readers.typed.statements import Statement
from prosolve.lp.reading import Doubt

_EXPONENT = re.compile(r"(?<![\w.])[\d.]++[eE][-+]?\d")
_LONGEST_PRODUCT = 20


def settle_variables(
    names: Names, declared: Declarations, constraints: list[Constraint], goal_name: str | None
) -> tuple[dict[str, Variable], list[Doubt]]:
    """`goal_name` is a variable that an equation sets to the objective, so it has no sign."""
    bounds: dict[str, list[Constraint]] = {}
    for row in constraints:
        if len(row.terms) == 1:
            bounds.setdefault(next(iter(row.terms)), []).append(row)
    # Where signs are given one by one, textbooks mean a variable without one to be free.
    lists_signs = any("nonnegative" in said for said in declared.said.values())
    variables, doubts = {}, []
    for key, spans in names.mentions.items():
        name, said = names.spelling(key), declared.said.get(key, set())
        floors = [row for row in bounds.get(key, []) if _is_floor(row)]
        is_signed = bool(said & {"nonnegative", "binary"})
        free = not is_signed and ("free" in said or key == goal_name)
        if not (is_signed or free or declared.all_nonnegative):
            free = bool(floors) and all(map(points_below_zero, floors))
            is_left_out = "real" in said or (lists_signs and "integer" not in said)
            if not floors and (is_left_out or any(map(points_below_zero, bounds.get(key, [])))):
                message = (
                    f"{name} may be meant to go below zero: add 'free {name}' or '{name} >= 0'"
                )
                doubts.append(Doubt(message, *spans[0]))
        kind = next((k for k in (Kind.BINARY, Kind.INTEGER) if k in said), Kind.CONTINUOUS)
        if kind is not Kind.CONTINUOUS and "continuous" in said:
            doubts.append(Doubt(f"{name} is declared both {kind} and continuous", *spans[0]))
        variables[key] = Variable(name, kind, free, tuple(spans))
    return variables, doubts


def name_doubts(
    names: Names, declared: Declarations, statements: list[Statement], goal: Statement
) -> Iterator[Doubt]:
    chains = [statement.chain for statement in statements if statement.chain]
    priced = {key for key, _ in goal.chain.mentions} if goal.chain else set()
    # A unit or a parameter, as in "<= 40 hours" or "<= b", is alone on the right.
    summed = {
        key
        for chain in chains
        for place, side in enumerate(chain.sides)
        if len(side.terms) > 1 or place < len(chain.sides) - 1
        for key in side.terms
    }
    differences = set(map(_set_to_difference, chains)) - {equated_goal(goal, statements)}
    first_alike = {key.replace("_", ""): key for key in reversed(names.mentions)}
    has_exponent = _EXPONENT.search(names.text)
    for key, spans in names.mentions.items():
        name, message = names.spelling(key), None
        if has_exponent and re.fullmatch(r"e\d*", key):
            message = f'"{has_exponent[0]}" may be a power of ten or hold {name}: add a space'
        elif key == goal.objective_name and key not in priced:
            message = f"{name} names the objective and is used in a constraint: write its sum there"
        elif (alike := first_alike[key.replace("_", "")]) != key:
            message = f"{names.spelling(alike)} and {name} may be one variable or two: rename one"
        elif key in declared.said:
            continue
        elif key in differences and not declared.all_nonnegative:
            message = f"{name} may be meant to go below zero: add 'free {name}' or '{name} >= 0'"
        elif _is_product(key, names):
            message = f"{name} looks like a product, which is not linear: else declare it"
        elif key not in priced and (len(spans) == 1 or key not in summed or names.family(key)):
            message = f"{name} may be a unit, a constant or a slip: if it is a variable, declare it"
        if message:
            yield Doubt(message, *spans[0])
    for chain in chains:
        spellings: dict[str, str] = {}
        for key, span in chain.mentions:
            written = span.of(names.text)
            if (other := spellings.setdefault(key, written)) != written:
                yield Doubt(f"{other} and {written} may be one variable or two: rename one", *span)
                break


def _set_to_difference(chain: Chain) -> str | None:
    """The d of "d = x - y", which may only be a name for the difference."""
    other = chain.sides[-1]
    is_difference = any(n.value < 0 for n in (*other.terms.values(), other.constant or ZERO))
    return bare_name(chain.sides[0]) if chain.operators == ["="] and is_difference else None


def _is_floor(row: Constraint) -> bool:
    (number,) = row.terms.values()
    return row.operator == "=" or row.operator.startswith(">") == (number.value > 0)


def _is_product(key: str, names: Names) -> bool:
    """ "xy" beside x and y, or "ax" beside x."""
    cuts = range(1, min(len(key), _LONGEST_PRODUCT))
    is_symbol = len(key.rstrip("0123456789")) == 2
    return any(key[cut:] in names and (key[:cut] in names or is_symbol) for cut in cuts)
