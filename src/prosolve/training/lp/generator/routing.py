"""Two-index problems with a quantity for each item: work shared by machines, and blends."""

from collections.abc import Callable, Sequence
from random import Random

from prosolve.training.lp.generator.english import mark, plural
from prosolve.training.lp.generator.layout import Draft, lay_out
from prosolve.training.lp.generator.lexicon import words
from prosolve.training.lp.generator.numerals import limit_near
from prosolve.training.lp.generator.objective import Goal
from prosolve.training.lp.generator.pairs import add_index, pair_facts, pair_numbers
from prosolve.training.lp.generator.scene import Item, Scene

# Gives an item's number, as written, and the label for it.
Valuer = Callable[[Item], tuple[str, str]]


def machines_problem(rng: Random) -> str:
    scene = Scene(rng, words("makers"), ("make/made", "produce", "process"))
    unit = rng.choice(("hour", "minute"))
    scene.slots |= {"kind": "match", "task": "machines", "score": "time", "units": plural(unit)}
    rows, columns = rng.choice(((2, 2), (2, 2), (3, 2), (2, 3)))
    products = add_index(scene, "row", "abc"[:rows], "goods", None)
    machines = add_index(scene, "column", "ABC"[:columns], "machines", None)
    grid = pair_numbers(scene, products, machines, unit, "time")
    facts = [pair_facts(scene, products, machines, grid)]
    batch, figure = rng.choice((5, 10, 20, 50)), scene.numerals.figure
    # The feasible point makes `batch` of every product on every machine.
    load = {m: batch * sum(row[index]["value"] for row in grid) for index, m in enumerate(machines)}
    if scene.chance(0.5):
        label = f"time each({' '.join(machine.letter for machine in machines)}) <= #"
        number = mark(figure(limit_near(rng, max(load.values()), "le")), label)
        statements = [scene.say("machines.each", number=number)]
    else:
        statements = [
            _for_each(
                scene,
                "machines.capacity",
                machines,
                lambda m: (figure(limit_near(rng, load[m], "le")), f"time({m.letter}) <= #"),
            )
        ]
    if scene.chance(0.5):
        facts.append([_money(scene, "machines.profit", products, "profit", 5, 90)])
        goal = Goal(True, "profit", scene.slots | {"kind": "profit", "noun": "profit"})
    else:
        goal = Goal(False, "time", scene.slots)
    if not goal.maximise or scene.chance(0.5):
        order = batch * columns
        statements.append(
            _for_each(
                scene,
                "machines.order",
                products,
                lambda p: (figure(limit_near(rng, order, "ge")), f"{p.letter} >= #"),
            )
        )
    opening = [scene.say("machines.opening")]
    return lay_out(scene, Draft("domain: machining; whole: all", goal, opening, facts, statements))


def blends_problem(rng: Random) -> str:
    scene = Scene(rng, words("makers"), ("blend", "mix"))
    unit, content = rng.choice(("ton", "liter", "kg", "barrel")), rng.choice(words("contents"))
    percent = not content.endswith("rating")
    scene.slots |= {"kind": "margin", "unit": unit, "units": plural(unit)}
    scene.slots |= {"content": content, "percent": percent}
    inputs = add_index(scene, "row", "abc"[: rng.choice((2, 2, 3))], "inputs", None)
    outputs = add_index(scene, "column", "AB", "blends", None)
    levels = dict(zip(inputs, rng.sample(range(10, 96, 5), len(inputs)), strict=True))

    def level(value: int) -> str:
        return scene.numerals.percent(value / 100) if percent else str(value)

    facts = [
        [
            _for_each(
                scene, "blends.level", inputs, lambda i: (level(levels[i]), f"level: {i.letter}")
            )
        ],
        [_money(scene, "blends.cost", inputs, "cost", 5, 40)],
        [_money(scene, "blends.price", outputs, "price", 41, 90)],
    ]
    statements = [
        _for_each(
            scene,
            "blends.stock",
            inputs,
            lambda i: (f"{rng.randint(2, 18) * 50}", f"{i.letter} <= #"),
        )
    ]
    for output in rng.sample(outputs, rng.choice((1, 2, 2))):
        op, sign = rng.choice((("le", "<="), ("ge", ">=")))
        value = rng.randint(min(levels.values()) + 1, max(levels.values()) - 1)
        number = mark(level(value), f"level each({output.letter}) {sign} # {output.letter}")
        statements.append(scene.say("blends.grade", output.slots, op=op, number=number))
    goal, opening = Goal(True, "price - cost", scene.slots), [scene.say("blends.opening")]
    return lay_out(
        scene, Draft("domain: blending", goal, opening, scene.shuffled(facts), statements)
    )


def _money(scene: Scene, rule: str, items: Sequence[Item], name: str, low: int, high: int) -> str:
    def price(item: Item) -> tuple[str, str]:
        return str(scene.rng.randint(low, high)), f"{name}: {item.letter}"

    return _for_each(scene, rule, items, price, scene.currency)


def _for_each(scene: Scene, rule: str, items: Sequence[Item], value: Valuer, sign: str = "") -> str:
    """One number for each item of an index, in a list or with "respectively"."""
    cells = [item.slots | {"number": sign + mark(*value(item))} for item in scene.reordered(items)]
    if scene.chance(0.35):
        names = scene.join([cell["long"] for cell in cells])
        values = scene.join([cell["number"] for cell in cells])
        return scene.say(f"{rule}.respectively", names=names, values=values)
    return scene.say(rule, entries=scene.join(scene.parallel(f"{rule}.entry", cells)))
