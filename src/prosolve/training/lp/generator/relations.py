"""Statements that compare items with each other.

Each returns None if the feasible point does not suit the form that was drawn.
"""

from prosolve.training.lp.generator.bounds import sized
from prosolve.training.lp.generator.english import mark
from prosolve.training.lp.generator.grammar import Slots
from prosolve.training.lp.generator.numerals import FRACTIONS, limit_near
from prosolve.training.lp.generator.scene import SIGNS, Item, Scene

_RATIOS = ((3, 2), (2, 3), (5, 2), (4, 3), (2, 5), (3, 4), (5, 3), (3, 5))


def holds(left: float, op: str, right: float) -> bool:
    if op == "eq":
        return left == right
    return left < right if op in ("le", "lt") else left > right


def _sides(scene: Scene, sums: bool = True) -> tuple[Item, Item]:
    first, second, *rest = scene.shuffled(scene.items)
    if sums and rest and scene.chance(0.3):
        both = scene.group([second, rest[0]])
        return (first, both) if scene.chance(0.7) else (both, first)
    return first, second


def _context(scene: Scene, left: Item, op: str, right: Item) -> Slots:
    simple = left.slots["kind"] == right.slots["kind"] == "item"
    return scene.slots | {"a": left.slots, "b": right.slots, "op": op, "simple": simple}


def times(scene: Scene, factor: float, label: str) -> str:
    """A marked multiplier with whatever word it needs: "twice", "three times", "half"."""
    if factor in FRACTIONS:
        return mark(scene.rng.choice(FRACTIONS[factor]), label)
    if factor == 2 and scene.chance(0.75):
        return mark("twice", label)
    return f"{mark(scene.numerals.small(factor), label)} times"


def comparison(scene: Scene) -> str | None:
    left, right = _sides(scene)
    if left.amount == right.amount:
        op = scene.rng.choice(("eq", "le", "ge"))
    else:
        strict = scene.chance(0.35)
        op = ("lt" if strict else "le") if left.amount < right.amount else "gt" if strict else "ge"
    label = f"{left.letter} {SIGNS[op]} {right.letter}"
    return scene.say("comparison", _context(scene, left, op, right), label=label)


def multiple(scene: Scene) -> str | None:
    op = scene.operator(scene.chance(0.45), equal=0.1)
    for _ in range(12):
        left, right = _sides(scene)
        factor = scene.rng.choice((2, 2, 2, 2, 3, 3, 4, 5, 1.5, 2.5, 1 / 2, 1 / 3, 1 / 4))
        if holds(left.amount, op, factor * right.amount):
            break
    else:
        return None
    label = f"{left.letter} {SIGNS[op]} # ({right.letter})"
    slots = _context(scene, left, op, right)
    slots["times"] = times(scene, factor, label)
    slots["factor"] = slots["times"] + (" of" if factor < 1 else "")
    if factor in (2, 3) and scene.chance(0.15):
        slots["factor"] = mark("double" if factor == 2 else "triple", label)
    if factor in (2, 3, 4, 5) and slots["simple"] and scene.slots["form"] != "cash":
        slots["counted_a"] = sized(scene, left.slots, factor, label)
    return scene.say("multiple", slots)


def _share_text(scene: Scene, share: float, op: str) -> str | None:
    if scene.chance(0.35):
        near = [
            value for value in FRACTIONS if holds(share, op, value) and abs(value - share) < 0.3
        ]
        if near:
            return scene.rng.choice(FRACTIONS[scene.rng.choice(near)])
    percent = limit_near(scene.rng, share * 100, op)
    return scene.numerals.percent(percent / 100) if percent < 96 and percent % 1 == 0 else None


def share(scene: Scene) -> str | None:
    total = sum(item.amount for item in scene.items)
    op = scene.operator(scene.chance(0.5))
    if len(scene.items) > 2 and scene.chance(0.15):
        text = _share_text(scene, max(item.amount for item in scene.items) / total, "le")
        label = f"each({' '.join(item.letter for item in scene.items)}) <= # all"
        return text and scene.say("share.each", share=mark(text, label))
    size = 2 if len(scene.items) > 2 and scene.chance(0.25) else 1
    part = scene.group(scene.rng.sample(scene.items, size))
    text = _share_text(scene, part.amount / total, op)
    label = f"{part.letter} {SIGNS[op]} # all"
    slots = scene.slots | {"a": part.slots, "op": op, "simple": size == 1}
    return text and scene.say("share.of_all", slots, share=mark(text, label))


def share_of_other(scene: Scene) -> str | None:
    left, right = _sides(scene, sums=False)
    op, ratio = scene.operator(scene.chance(0.5), equal=0), left.amount / right.amount
    slots = _context(scene, left, op, right)
    if ratio < 1 and (text := _share_text(scene, ratio, op)):
        label = f"{left.letter} {SIGNS[op]} # {right.letter}"
        return scene.say("share.of_other", slots, share=mark(text, label))
    if 1.1 < ratio < 1.9:
        text = scene.numerals.percent(limit_near(scene.rng, 100 * (ratio - 1), op) / 100)
        label = f"{left.letter} {SIGNS[op]} {right.letter} + # {right.letter}"
        return scene.say("share.more", slots, share=mark(text, label))
    return None


def ratio(scene: Scene) -> str | None:
    left, right = _sides(scene, sums=False)
    many, few = scene.rng.choice(_RATIOS)
    op, name = "ge" if few * left.amount >= many * right.amount else "le", scene.fresh_name()
    slots = _context(scene, left, op, right)
    slots["a"] = sized(scene, left.slots, many, f"{name} {SIGNS[op]} # {right.letter}")
    slots["b"] = sized(scene, right.slots, few, f"{name}: {left.letter}")
    return scene.say("ratio", slots)


def difference(scene: Scene) -> str | None:
    left, right = sorted(_sides(scene), key=lambda item: -item.amount)
    gap, style = left.amount - right.amount, scene.rng.random()
    if gap < 3:
        return None
    op = "le" if style < 0.15 else scene.operator(scene.chance(0.5), equal=0.07)
    slots, sign = _context(scene, left, op, right), SIGNS[op]
    minus = f"{left.letter} - {right.letter.replace('+', '-')}"
    if style < 0.15:
        rule, label = "difference.within", f"{minus} within #"
    elif style < 0.45 and slots["simple"]:
        rule, label = "difference.minus", f"{minus} {sign} #"
    elif style < 0.55 and slots["simple"] and op in ("le", "ge"):
        # "B is at least 5 below A" compares B with A - 5, so the sign turns round.
        turned = "<=" if op == "ge" else ">="
        rule, label = "difference.below", f"{right.letter} {turned} {left.letter} - #"
    else:
        rule, label = "difference.more", f"{left.letter} {sign} {right.letter} + #"
    return scene.say(rule, sized(scene, slots, limit_near(scene.rng, gap, op), label))
