"""Statements that compare items, or their sums, with a constant."""

from collections.abc import Sequence

from prosolve.training.lp.generator.english import mark
from prosolve.training.lp.generator.grammar import Slots
from prosolve.training.lp.generator.numerals import limit_near
from prosolve.training.lp.generator.scene import SIGNS, Item, Scene


def sized(scene: Scene, slots: Slots, value: float, label: str) -> Slots:
    """Add a marked number, in the unit that the items are measured in."""
    unit = scene.slots["measure"]
    write = scene.numerals.money if unit == "dollar" else scene.numerals.plain
    number = mark(write(value), label)
    return slots | {"number": number, "bare": scene.with_unit(number, value, unit)}


def _bounded(scene: Scene, item: Item, op: str) -> Slots:
    value = max(2, limit_near(scene.rng, item.amount, op))
    return sized(scene, item.slots, value, f"{item.letter} {SIGNS[op]} #") | {"op": op}


def bound(scene: Scene, item: Item, op: str) -> str:
    slots = _bounded(scene, item, op)
    if op in ("le", "ge") and scene.chance(0.3):
        return scene.say(f"bound.{op}", slots)
    return scene.say("limit", slots)


def bound_range(scene: Scene, item: Item) -> str:
    return scene.say("range", _bounded(scene, item, "le"), low=_bounded(scene, item, "ge"))


def bound_list(scene: Scene, items: Sequence[Item], upper: bool) -> str:
    """Bounds on several items that share their comparing words."""
    op = "le" if upper else "ge"
    cells = [_bounded(scene, item, op) for item in items]
    if scene.chance(0.25):
        values = scene.join([cell["bare"] for cell in cells])
        names = scene.listed("name", items)
        return scene.say("bounds.respectively", op=op, names=names, values=values)
    if scene.chance(0.25):
        entries = scene.join(scene.parallel("bound.entry", cells))
        return scene.say("bounds.titled", op=op, entries=entries)
    entries = scene.join([scene.say("full", cell) for cell in cells])
    return scene.say("bounds.shared", op=op, entries=entries)


def bound_mix(scene: Scene, items: Sequence[Item]) -> str:
    """Bounds on several items, each with comparing words of its own."""
    cells = [_bounded(scene, item, scene.operator(scene.chance(0.5))) for item in items]
    entries = scene.join([scene.say("limit.entry", cell) for cell in cells])
    return scene.say("bounds.mixed", entries=entries)


def bound_each(scene: Scene, items: Sequence[Item], upper: bool) -> str:
    op = "le" if upper else "ge"
    amounts = [item.amount for item in items]
    value = max(2, limit_near(scene.rng, max(amounts) if upper else min(amounts), op))
    label = f"each({' '.join(item.letter for item in items)}) {SIGNS[op]} #"
    slots = sized(scene, scene.slots, value, label) | {"op": op}
    if len(items) == len(scene.items) and (len(items) > 3 or scene.chance(0.75)):
        return scene.say("bounds.every", slots)
    return scene.say("bounds.each", slots, names=scene.listed("name", items))
