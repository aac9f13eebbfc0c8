"""Choose which statements about the items a problem has."""

from collections.abc import Callable

from prosolve.training.lp.generator import algebra, bounds, relations
from prosolve.training.lp.generator.scene import Item, Scene

Form = Callable[[Scene], str | None]


def _some(scene: Scene) -> list[Item]:
    return scene.reordered(scene.items) if len(scene.items) == 2 else _sample(scene, 4)


def _sample(scene: Scene, most: int) -> list[Item]:
    return scene.rng.sample(scene.items, scene.rng.randint(2, min(most, len(scene.items))))


def _bound(scene: Scene) -> str:
    return bounds.bound(scene, scene.rng.choice(scene.items), scene.operator(scene.chance(0.5)))


def _range(scene: Scene) -> str:
    item = scene.everything() if scene.chance(0.15) else scene.rng.choice(scene.items)
    return bounds.bound_range(scene, item)


def _bound_list(scene: Scene) -> str:
    return bounds.bound_list(scene, _some(scene), scene.chance(0.5))


def _bound_mix(scene: Scene) -> str:
    return bounds.bound_mix(scene, _sample(scene, 3))


def _bound_each(scene: Scene) -> str:
    items = scene.items if scene.chance(0.7) else _some(scene)
    return bounds.bound_each(scene, items, scene.chance(0.4))


def _subset(scene: Scene) -> str | None:
    if len(scene.items) == 2:
        return None
    part = scene.group(_sample(scene, min(3, len(scene.items) - 1)))
    return bounds.bound(scene, part, scene.operator(scene.chance(0.5)))


def _total(scene: Scene) -> str:
    return bounds.bound(scene, scene.everything(), scene.operator(scene.chance(0.6), equal=0.1))


_WEIGHTS: dict[Form, int] = {
    _bound: 16,
    _range: 4,
    _bound_list: 8,
    _bound_mix: 3,
    _bound_each: 4,
    _subset: 12,
    _total: 6,
    relations.comparison: 14,
    relations.multiple: 13,
    relations.share: 11,
    relations.share_of_other: 3,
    relations.ratio: 2,
    relations.difference: 8,
}
_FORMS = [form for form, weight in _WEIGHTS.items() for _ in range(weight)]
_SEVERAL_BOUNDS = (_range, _bound_list, _bound_mix, _bound_each)


def item_statements(scene: Scene, count: int, algebraic: bool, has_total: bool) -> list[str]:
    """Up to `count` statements, with few repeats, which would only say the same thing twice."""
    clauses: list[str] = []
    used: list[Form] = [_total] if has_total else []
    for _ in range(count * 6):
        if len(clauses) == count:
            break
        if algebraic and (not clauses or scene.chance(0.35)):
            form: Form = algebra.statement
        elif (form := scene.rng.choice(_FORMS)) in used:
            continue
        if clause := form(scene):
            clauses.append(clause)
            if form in _SEVERAL_BOUNDS:
                used += [*_SEVERAL_BOUNDS, _bound]
            elif len(scene.items) == 2 or form is _total:
                used.append(form)
    return clauses


def anchor(scene: Scene, upper: bool, by_item: bool) -> str:
    """A statement that stops every item from growing without end, or all from being zero."""
    if by_item and len(scene.items) > 4:
        return bounds.bound_each(scene, scene.items, upper)
    if by_item or (len(scene.items) < 5 and scene.chance(0.2) and scene.slots["form"] != "cash"):
        return bounds.bound_list(scene, scene.reordered(scene.items), upper)
    return bounds.bound(scene, scene.everything(), scene.operator(upper, equal=0.08))
