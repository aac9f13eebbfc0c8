"""Yes/no selection: which candidates to take, under budgets and logical conditions."""

from random import Random

from prosolve.training.lp.generator.english import mark
from prosolve.training.lp.generator.facts import state_facts
from prosolve.training.lp.generator.items import add_items
from prosolve.training.lp.generator.layout import Draft, lay_out
from prosolve.training.lp.generator.lexicon import pool, themes
from prosolve.training.lp.generator.limits import state_limits
from prosolve.training.lp.generator.objective import quantity_goal
from prosolve.training.lp.generator.quantities import choose_quantities, make_quantity
from prosolve.training.lp.generator.scene import SIGNS, Scene
from prosolve.training.lp.generator.tables import fact_table

# Each condition's label, and the choices of its two items under which it holds.
_CONDITIONS = {
    "exclude": ("{} + {} <= 1", ((0, 0), (0, 1), (1, 0))),
    "require": ("{} <= {}", ((0, 0), (0, 1), (1, 1))),
    "either": ("{} + {} >= 1", ((0, 1), (1, 0), (1, 1))),
    "together": ("{} = {}", ((0, 0), (1, 1))),
}


def selection_problem(rng: Random) -> str:
    theme = rng.choice(themes(choices=True))
    scene = Scene(rng, theme.owners, theme.verbs)
    add_items(scene, theme, rng.choice((3, 4, 4, 5, 5, 6, 7)))
    for index, item in enumerate(scene.shuffled(scene.items)):
        item.amount = index % 2 == 0
    limited = choose_quantities(scene, theme, rng.choice((1, 1, 2)))
    worth = make_quantity(scene, rng.choice(pool("worth")), [])
    if scene.chance(0.35):
        table, held = fact_table(scene, [*limited, worth], limited)
        facts, limited = [[table]], [quantity for quantity in limited if quantity not in held]
    else:
        facts = state_facts(scene, [*limited, worth])
    statements = state_limits(scene, limited)
    statements += [_condition(scene) for _ in range(rng.choice((1, 1, 2)))]
    if scene.chance(0.45):
        statements.append(_count(scene))
    names = scene.join([item.slots["long"] for item in scene.items])
    opening = [scene.say("choice.opening", names=names)]
    asides = [scene.say("choice.whole")] if scene.chance(0.6) else []
    fields = f"domain: {theme.domain}; binary: all"
    return lay_out(scene, Draft(fields, quantity_goal(worth), opening, facts, statements, asides))


def _condition(scene: Scene) -> str:
    first, second = scene.rng.sample(scene.items, 2)
    state = (first.amount, second.amount)
    slots = scene.slots | {"a": first.slots, "b": second.slots}
    if scene.chance(0.2):
        op = scene.rng.choice((("le",), ("le", "ge", "eq"), ("ge",))[int(sum(state))])
        one = mark("one", f"{first.letter} + {second.letter} {SIGNS[op]} #")
        return scene.say("choice.one_of", slots, op=op, number=one)
    name = scene.rng.choice([name for name, (_, valid) in _CONDITIONS.items() if state in valid])
    label = _CONDITIONS[name][0].format(first.letter, second.letter)
    return scene.say(f"choice.{name}", slots, label=label)


def _count(scene: Scene) -> str:
    op = scene.rng.choice(("le", "le", "ge", "eq"))
    taken = sum(item.amount for item in scene.items)
    number = mark(scene.numerals.small(taken), f"all {SIGNS[op]} #")
    return scene.say("choice.count", op=op, number=number)
