"""Statements that limit quantities: stocks, needs, ranges, shares and averages."""

import math
from collections.abc import Sequence

from prosolve.training.lp.generator.english import mark
from prosolve.training.lp.generator.grammar import Slots
from prosolve.training.lp.generator.numerals import limit_near
from prosolve.training.lp.generator.quantities import Quantity, valued
from prosolve.training.lp.generator.scene import SIGNS, Scene

LARGER_UNITS = {"minute": ("hour", 60), "g": ("kg", 1000), "ml": ("liter", 1000)}


def state_limits(scene: Scene, quantities: Sequence[Quantity]) -> list[str]:
    """Limit each quantity in its natural direction, alone or in a list with others."""
    clauses = []
    quantities = scene.shuffled(quantities)
    nutrients = [quantity for quantity in quantities if quantity.kind in ("contain", "harm")]
    if len({quantity.kind for quantity in nutrients}) == 2 and scene.chance(0.5):
        cells = [_limit(scene, q, "le" if q.burden else "ge") for q in nutrients]
        entries = scene.join([scene.say("limit.entry", cell) for cell in cells])
        clauses.append(scene.say("limits.mixed", cells[0], entries=entries))
        quantities = [quantity for quantity in quantities if quantity not in nutrients]
    for kinds in (("use", "time"), ("contain",), ("output",)):
        alike = [quantity for quantity in quantities if quantity.kind in kinds]
        if len(alike) > 1 and scene.chance(0.65):
            clauses.append(_listed(scene, alike))
            quantities = [quantity for quantity in quantities if quantity not in alike]
    for quantity in quantities:
        if scene.chance(0.04):
            low, high = _limit(scene, quantity, "ge", False), _limit(scene, quantity, "le", False)
            clauses.append(scene.say("range", high, low=low))
        else:
            clauses.append(limit(scene, quantity, scene.operator(quantity.burden, equal=0.02)))
    return clauses


def limit(scene: Scene, quantity: Quantity, op: str) -> str:
    slots = _limit(scene, quantity, op)
    natural = op == ("le" if quantity.burden else "ge")
    if natural and scene.chance(0.65 if quantity.kind in ("use", "time", "cost") else 0.4):
        return scene.say("stock" if quantity.burden else "need", slots)
    return scene.say("limit", slots)


def _limit(scene: Scene, quantity: Quantity, op: str, convert: bool = True) -> Slots:
    unit, total = quantity.unit, quantity.total
    larger, factor = LARGER_UNITS.get(unit or "", (None, 1))
    if (
        convert
        and larger
        and not quantity.implied
        and op != "eq"
        and total > 2 * factor
        and scene.chance(0.3)
    ):
        unit, total = larger, total / factor
    value = limit_near(scene.rng, total, op)
    return valued(scene, quantity, value, f"{quantity.expression} {SIGNS[op]} #", unit) | {"op": op}


def _listed(scene: Scene, quantities: list[Quantity]) -> str:
    first = quantities[0]
    op = "le" if first.burden else "ge"
    uniform = all(q.unit == first.unit and not q.implied for q in quantities)
    if uniform and first.unit and scene.chance(0.25):
        totals = [quantity.total for quantity in quantities]
        value = limit_near(scene.rng, max(totals) if first.burden else min(totals), op)
        names = " ".join(str(quantity.name) for quantity in quantities)
        slots = valued(scene, first, value, f"each({names}) {SIGNS[op]} #")
        nouns = scene.join([scene.say("stuff", quantity.slots) for quantity in quantities])
        return scene.say("limits.each", slots, op=op, nouns=nouns)
    bare = scene.chance(0.2)
    cells = [_limit(scene, quantity, op, convert=not bare) for quantity in quantities]
    if bare:
        nouns = scene.join([scene.say("stuff", cell) for cell in cells])
        values = scene.join([cell["bare"] for cell in cells])
        return scene.say("limits.respectively", cells[0], nouns=nouns, values=values)
    entries = scene.join([scene.say("full", cell) for cell in cells])
    return scene.say("stocks" if first.burden else "needs", cells[0], entries=entries)


def part_of_quantity(scene: Scene, quantity: Quantity) -> str:
    """Limit one item's part of a quantity, as a share of the whole or outright."""
    item = scene.rng.choice(list(quantity.rates))
    part, op = quantity.rates[item] * item.amount, scene.operator(scene.chance(0.65), equal=0)
    label = f"{quantity.name}({item.letter}) {SIGNS[op]} #"
    share = limit_near(scene.rng, 100 * part / quantity.total, op)
    if share < 100 and scene.chance(0.65):
        number = mark(scene.numerals.percent(share / 100), f"{label} {quantity.name}")
        return scene.say("part.share", quantity.slots, op=op, share=number, item=item.slots)
    slots = valued(scene, quantity, limit_near(scene.rng, part, op), label)
    return scene.say("part.amount", slots, op=op, item=item.slots)


def average(scene: Scene, quantity: Quantity) -> str:
    """Limit a blend's content or an average rating, from one side or both."""
    percent = quantity.kind == "share"
    mean = quantity.total / sum(item.amount for item in scene.items) * (100 if percent else 2)

    def side(op: str) -> Slots:
        value = math.floor(mean + 1) if op == "le" else math.ceil(mean - 1)
        text = scene.numerals.percent(value / 100) if percent else scene.numerals.figure(value / 2)
        number = mark(text, f"{quantity.name} {SIGNS[op]} # all")
        return quantity.slots | {"op": op, "number": number, "bare": number}

    if scene.chance(0.15):
        return scene.say("average.range", side("le"), low=side("ge"))
    return scene.say("average", side("le" if scene.chance(0.4) else "ge"))
