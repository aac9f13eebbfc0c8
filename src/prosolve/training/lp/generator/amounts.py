"""The commonest problem: how much of each item, given a few quantities and side conditions."""

from random import Random

from prosolve.training.lp.generator import limits, objective
from prosolve.training.lp.generator.facts import refer_back, state_facts
from prosolve.training.lp.generator.items import add_items
from prosolve.training.lp.generator.layout import Draft, lay_out
from prosolve.training.lp.generator.lexicon import Theme, pool, themes
from prosolve.training.lp.generator.objective import Goal
from prosolve.training.lp.generator.quantities import Quantity, choose_quantities, make_quantity
from prosolve.training.lp.generator.scene import Scene
from prosolve.training.lp.generator.statements import anchor, item_statements
from prosolve.training.lp.generator.tables import fact_table


def amounts_problem(rng: Random) -> str:
    theme = rng.choice(themes(choices=False))
    scene = Scene(rng, theme.owners, theme.verbs)
    add_items(scene, theme, _item_count(rng))
    quantities = choose_quantities(scene, theme, _quantity_count(scene, theme))
    goal, quantities, limited = _choose_goal(scene, theme, quantities)
    tabular = len(quantities) > 1 and scene.chance(0.15 if len(scene.items) < 5 else 0.45)
    _vary_facts(scene, quantities, limited, tabular)
    anchored = _is_anchored(scene, goal, limited)
    counting = goal.slots["kind"] in ("all", "sum")
    statements = [] if anchored else [anchor(scene, goal.maximise, by_item=counting)]
    count = rng.choice((0, 1, 1, 1, 2, 2) if len(limited) > 1 else (1, 1, 2, 2, 3))
    algebraic = scene.chance(0.55 if theme.form == "target" else 0.16)
    statements += item_statements(scene, max(count, algebraic), algebraic, counting or not anchored)
    statements += _quantity_statements(scene, theme, goal, quantities, limited)
    opening, told = _opening(scene, [] if tabular else quantities)
    if tabular:
        table, held = fact_table(scene, quantities, limited)
        facts, limited = [[table]], [quantity for quantity in limited if quantity not in held]
    else:
        facts = state_facts(scene, [quantity for quantity in quantities if quantity is not told])
    statements += limits.state_limits(scene, limited)
    whole, asides = _wholeness(scene, theme)
    fields = f"domain: {theme.domain}" + (f"; whole: {whole}" if whole else "")
    return lay_out(scene, Draft(fields, goal, opening, facts, statements, asides))


def _item_count(rng: Random) -> int:
    draw = rng.random()
    if draw < 0.59:
        return 2
    if draw < 0.91:
        return rng.choice((3, 3, 4))
    return rng.choice((5, 5, 6, 6, 7, 8)) if draw < 0.993 else rng.randint(9, 12)


def _quantity_count(scene: Scene, theme: Theme) -> int:
    if theme.form in ("target", "cash"):
        return scene.rng.choice((1, 1, 1, 2))
    if len(scene.items) > 4:
        return scene.rng.choice((1, 2, 2, 3) if len(scene.items) < 8 else (1, 2))
    return scene.rng.choice((1, 2, 2, 3, 3, 3, 4) if len(scene.items) == 2 else (1, 2, 2, 3, 3))


def _choose_goal(
    scene: Scene, theme: Theme, quantities: list[Quantity]
) -> tuple[Goal, list[Quantity], list[Quantity]]:
    """The objective, all the quantities that it leaves, and those of them to be limited."""
    draw = scene.rng.random()
    if draw < 0.11 and "profit" in theme.pools and len(scene.items) < 5:
        physical = [quantity for quantity in quantities if not quantity.slots["money"]][:2]
        goal, added = objective.margin_goal(scene, physical)
        return goal, physical + added, physical
    if draw < 0.25 and theme.domain == "land" and len(scene.items) < 5:
        inputs = [q for q in quantities if q.kind in ("use", "time")][:2]
        return objective.harvest_goal(scene), inputs, list(inputs)
    if draw > 0.73 or not quantities:
        burdens = sum(quantity.burden for quantity in quantities)
        maximise = burdens * 2 > len(quantities) or (burdens > 0 and scene.chance(0.3))
        if draw > 0.985 and len(scene.items) < 4:
            return objective.weighted_goal(scene), quantities, list(quantities)
        item = scene.rng.choice(scene.items) if draw > 0.945 else scene.everything()
        return objective.count_goal(item, maximise), quantities, list(quantities)
    # The quantity that pulls against the most others makes the most natural objective.
    chosen = min(
        quantities,
        key=lambda q: (
            sum(other.burden == q.burden for other in quantities)
            - 0.5 * q.slots["money"]
            + 1.5 * scene.rng.random()
        ),
    )
    limited = [quantity for quantity in quantities if quantity is not chosen]
    return objective.quantity_goal(chosen), quantities, limited


def _vary_facts(
    scene: Scene, quantities: list[Quantity], limited: list[Quantity], tabular: bool
) -> None:
    """Break the full grid of distinct numbers that a reader might come to expect."""
    # A price means a margin, whose costs are worked out from whole quantities.
    has_price = any(quantity.kind == "price" for quantity in quantities)
    simple = not tabular and not has_price
    few_things = scene.slots["form"] == "count" and len(scene.items) < 5 and not tabular
    for quantity in quantities:
        first, second = scene.rng.sample(scene.items, 2)
        draw = scene.rng.random()
        if draw < 0.03:
            quantity.rates = dict.fromkeys(quantity.rates, quantity.rates[first])
        elif draw < 0.07:
            quantity.rates[second] = quantity.rates[first]
        elif draw < 0.16 and quantity in limited and not quantity.slots["money"]:
            del quantity.rates[first]
            if quantity.unit in ("hour", "kg", "ton", "liter") and simple and scene.chance(0.3):
                quantity.implied = first
        elif draw < 0.12 and quantity.kind == "profit" and quantity not in limited and not tabular:
            quantity.rates[first] *= -1
        elif quantity.slots["money"] and max(quantity.rates.values()) < 1:
            quantity.slots["cents"] = scene.currency == "$" and not tabular and draw > 0.5
        elif draw > 0.88 and quantity.unit == "hour" and quantity in limited and few_things:
            speeds = scene.rng.sample((2, 4, 5, 8, 10, 20, 25, 40), len(scene.items))
            quantity.rates = {i: 1 / speed for i, speed in zip(scene.items, speeds, strict=True)}
            quantity.slots["by_speed"] = True
    if len(limited) > 1 and not limited[-1].slots["money"] and not has_price and scene.chance(0.1):
        limited.pop().name = None


def _is_anchored(scene: Scene, goal: Goal, limited: list[Quantity]) -> bool:
    """Whether the limits already keep the optimum finite and away from zero."""
    if scene.slots["form"] == "cash" and goal.slots["kind"] not in ("all", "sum"):
        return False
    if not goal.maximise:
        return any(not quantity.burden for quantity in limited)
    return all(any(q.burden and item in q.rates for q in limited) for item in scene.items)


def _quantity_statements(
    scene: Scene, theme: Theme, goal: Goal, quantities: list[Quantity], limited: list[Quantity]
) -> list[str]:
    """The rarer statements about quantities. A blend adds its own quantity to `quantities`."""
    clauses = []
    for quantity in quantities:
        if not quantity.name or quantity.implied or min(quantity.rates.values()) < 0:
            continue
        draw = scene.rng.random()
        if quantity.name == goal.expression and draw < 0.08:
            clauses.append(limits.limit(scene, quantity, scene.rng.choice(("le", "ge"))))
        elif quantity in limited and draw < 0.03:
            clauses.append(limits.limit(scene, quantity, "ge" if quantity.burden else "le"))
        elif draw > 0.97 and 1 < len(quantity.rates) == len(set(quantity.rates.values())):
            clauses.append(limits.part_of_quantity(scene, quantity))
    mixable = theme.form == "stuff" and not scene.slots["discrete"] and "blend" in theme.groups
    if len(quantities) < 4 and scene.chance(0.3 if mixable else 0.02):
        resource = scene.rng.choice(pool("contents" if mixable else "ratings"))
        names = [q.slots["noun"] for q in quantities] + [i.slots["heading"] for i in scene.items]
        content = make_quantity(scene, resource, [])
        # With one level throughout, the average would not depend on the plan.
        if resource.noun not in " ".join(names) and len(set(content.rates.values())) > 1:
            quantities.append(content)
            clauses.append(limits.average(scene, content))
    return clauses


def _opening(scene: Scene, quantities: list[Quantity]) -> tuple[list[str], Quantity | None]:
    """The sentences that introduce the items, and the quantity whose facts they give, if any."""
    items, symbolic = scene.items, scene.slots["symbolic"]
    bracketed = symbolic and scene.chance(0.5)
    names = [item.slots["long"] for item in items]
    if bracketed:
        names = [f"{item.slots['long']} ({item.slots['symbol']})" for item in items]
    sentences = [
        scene.say("opening", names=scene.join(names), options=scene.join(names, "or")),
    ]
    if symbolic and not bracketed:
        order = scene.reordered(items)
        sentences.append(
            scene.say(
                "symbol.definition",
                symbols=scene.join([item.slots["symbol"] for item in order]),
                names=lambda: scene.listed("name", order),
                entries=lambda: scene.join(
                    scene.parallel("symbol.entry", [i.slots for i in order])
                ),
            )
        )
        return sentences, None
    told = scene.rng.choice(quantities) if quantities and scene.chance(0.12) else None
    plain = told and not told.slots.get("by_speed") and min(told.rates.values()) > 0
    if told and plain and len(told.rates) == len(items):
        return [*sentences, refer_back(scene, told)], told
    return sentences, None


def _wholeness(scene: Scene, theme: Theme) -> tuple[str | None, list[str]]:
    """The `whole` field, and any sentence that confirms or overrides the default."""
    whole = "all" if scene.slots["discrete"] else None
    draw = scene.rng.random()
    if draw < (0.55 if theme.form == "target" else 0.1 if whole else 0.05):
        return "all", [scene.say("whole")]
    if draw > 0.96:
        return None, [scene.say("fractional")]
    if draw > 0.945 and not whole:
        item = scene.rng.choice(scene.items)
        return item.letter, [scene.say("whole.one", item.slots)]
    return whole, [scene.say("nonnegative")] if draw > 0.92 else []
