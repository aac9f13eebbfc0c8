"""Weighted sums and differences, in words or in symbols."""

from collections.abc import Sequence

from prosolve.training.lp.generator.bounds import sized
from prosolve.training.lp.generator.english import mark
from prosolve.training.lp.generator.numerals import limit_near
from prosolve.training.lp.generator.relations import times
from prosolve.training.lp.generator.scene import SIGNS, Item, Scene

_WEIGHTS = (1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 10, 0.5)


def statement(scene: Scene) -> str | None:
    """One algebraic statement, or None if the feasible point does not suit the form drawn."""
    form = scene.rng.choice((_sum, _sum, _sum, _difference, _difference, _excess, _excess, _sides))
    return form(scene, scene.operator(scene.chance(0.5)))


def _term(scene: Scene, item: Item, weight: float, name: str) -> tuple[str, str]:
    """A weighted item as words, and as its part of a label."""
    words = scene.say("term", item.slots)
    if weight == 1:
        return words, item.letter
    label = f"{name}: {item.letter}"
    if weight in (2, 3) and scene.chance(0.15):
        return f"{mark('double' if weight == 2 else 'triple', label)} {words}", name
    return f"{times(scene, weight, label)}{' of' * (weight < 1)} {words}", name


def _weights(scene: Scene, count: int) -> list[float]:
    weights = [scene.rng.choice(_WEIGHTS) for _ in range(count)]
    return weights if any(weight != 1 for weight in weights) else [*weights[1:], 2]


def weighted_sum(scene: Scene, items: Sequence[Item]) -> tuple[str, str, float]:
    """The words, the label and the value at the feasible point."""
    name, weights = scene.fresh_name(), _weights(scene, len(items))
    pairs = list(zip(items, weights, strict=True))
    value = sum(item.amount * weight for item, weight in pairs)
    terms = [_term(scene, item, weight, name) for item, weight in pairs]
    label = " + ".join(dict.fromkeys(part for _, part in terms))
    if scene.slots["symbolic"] and scene.chance(0.4) and "$" not in items[0].slots["symbol"]:
        gap = scene.rng.choice(("", "", " ", "*"))
        written = [
            (mark(f"{weight:g}", f"{name}: {item.letter}") + gap) * (weight != 1)
            + item.slots["symbol"]
            for item, weight in pairs
        ]
        return " + ".join(written), label, value
    words = [text for text, _ in terms]
    text = scene.say("algebra.sum", listed=scene.join(words), added=scene.say("plus").join(words))
    return text, label, value


def _compare(scene: Scene, text: str, label: str, value: float, op: str) -> str:
    slots = sized(scene, scene.slots, limit_near(scene.rng, value, op), f"{label} {SIGNS[op]} #")
    return scene.say("algebra.limit", slots, op=op, expression=text)


def _sum(scene: Scene, op: str) -> str:
    size = min(len(scene.items), scene.rng.choice((2, 2, 3)))
    return _compare(scene, *weighted_sum(scene, scene.rng.sample(scene.items, size)), op)


def _two_terms(scene: Scene) -> list[tuple[float, str, str]]:
    """The value, words and label of two weighted items, the larger first."""
    pairs = zip(scene.rng.sample(scene.items, 2), _weights(scene, 2), strict=True)
    terms = [(i.amount * w, *_term(scene, i, w, scene.fresh_name())) for i, w in pairs]
    return sorted(terms, reverse=True)


def _difference(scene: Scene, op: str) -> str | None:
    (high, first, left), (low, second, right) = _two_terms(scene)
    if high - low < 3:
        return None
    text = scene.say("algebra.minus", first=first, second=second)
    return _compare(scene, text, f"{left} - {right}", high - low, op)


def _excess(scene: Scene, op: str) -> str | None:
    (high, first, left), (low, second, right) = _two_terms(scene)
    if high - low < 3:
        return None
    label = f"{left} {SIGNS[op]} {right} + #"
    slots = sized(scene, scene.slots, limit_near(scene.rng, high - low, op), label)
    return scene.say("algebra.excess", slots, op=op, first=first, second=second)


def _sides(scene: Scene, op: str) -> str | None:
    left, right = scene.rng.sample(scene.items, 2)
    weight, factor = scene.rng.sample((2, 3, 4, 5), 2)
    gap = weight * left.amount - factor * right.amount
    op = "eq" if gap == 0 else "ge" if gap > 0 else "le"
    first, name = _term(scene, left, weight, scene.fresh_name())
    second = times(scene, factor, f"{name} {SIGNS[op]} # {right.letter}")
    return scene.say("algebra.sides", op=op, first=first, times=second, b=right.slots)
