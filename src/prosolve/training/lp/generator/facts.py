"""Say the facts in prose or bullets, grouped by item or by quantity."""

from collections.abc import Sequence
from itertools import groupby

from prosolve.training.lp.generator.english import capitalise, mark
from prosolve.training.lp.generator.grammar import Slots
from prosolve.training.lp.generator.quantities import Quantity, fact
from prosolve.training.lp.generator.scene import Item, Scene

# Kinds that one verb can govern, as in "needs 3 kg of steel and 2 hours of welding".
_VERB_KINDS = {"time": "use", "harm": "contain"}


def state_facts(scene: Scene, quantities: Sequence[Quantity]) -> list[list[str]]:
    """Runs of sentences. A run stays together, since it may lean on its first sentence."""
    runs: list[list[str]] = []
    gathered: list[Quantity] = []
    by_item = scene.chance(0.6)
    for quantity in scene.shuffled(quantities):
        if quantity.implied:
            runs.append(_with_implied(scene, quantity, quantity.implied))
        elif quantity.slots.get("by_speed"):
            runs.append([_speeds(scene, quantity)])
        elif (
            len(quantity.rates) > 1 and len(set(quantity.rates.values())) == 1 and scene.chance(0.8)
        ):
            runs.append([_shared(scene, quantity, list(quantity.rates))])
        elif min(quantity.rates.values()) < 0:
            runs.append(_with_loss(scene, quantity))
        elif (
            by_item
            and quantity.kind not in ("share", "rating")
            and scene.chance(0.6 if quantity.slots["money"] else 0.95)
        ):
            gathered.append(quantity)
        else:
            runs.append(_with_ties(scene, quantity))
    if len(gathered) == 1:
        runs.append(_with_ties(scene, gathered[0]))
    elif gathered:
        runs.insert(0 if scene.chance(0.7) else len(runs), _by_item(scene, gathered))
    return runs


def refer_back(scene: Scene, quantity: Quantity) -> str:
    """Facts that name no item, for the sentence right after the one that lists the items."""
    cells = [fact(scene, quantity, item) for item in scene.items]
    if len(cells) == 2 and scene.chance(0.6):
        for cell, item, word in zip(cells, scene.items, ("former", "latter"), strict=True):
            cell["stand_in"] = f"the {mark(word, item.letter)}"
            cell["plural"] = item.slots["plural"]
        first, second = scene.reordered(cells)
        return scene.say("facts.former", first, second=second)
    return scene.say("facts.they", _as_list(scene, cells), plural=True)


def _as_list(scene: Scene, cells: list[Slots]) -> Slots:
    """One fact's slots with all the numbers in its place, for use with "respectively"."""
    slots = cells[0] | {"things": None, "listing": True}
    units = [cell["units"] for cell in cells if cell["units"]]
    slots["number"] = scene.join([cell["number"] for cell in cells])
    slots["units"] = max(units, key=len) if units else None
    if units and scene.chance(0.7):
        slots["bare"] = f"{slots['number']} {slots['units']}"
    else:
        slots["bare"] = scene.join([cell["bare"] for cell in cells])
    return slots


def _shared(scene: Scene, quantity: Quantity, items: list[Item]) -> str:
    unnamed = len(items) == len(scene.items) and (len(items) > 3 or scene.chance(0.6))
    target = "all" if unnamed else " + ".join(item.letter for item in items)
    cell = fact(scene, quantity, items[0], target)
    if unnamed:
        return scene.say("facts.all", cell, plural=False)
    return scene.say("facts.shared", cell, names=scene.listed("name", items), plural=True)


def _speeds(scene: Scene, quantity: Quantity) -> str:
    """Times given as items per hour, so that each number counts as its reciprocal."""
    cells = []
    for item in scene.reordered(quantity.rates):
        label = quantity.name and f"/{quantity.name}: {item.letter}"
        speed = mark(scene.numerals.plain(round(1 / quantity.rates[item])), label)
        cells.append(item.slots | {"bare": speed})
    entries = scene.join([scene.say("full", cell) for cell in cells], "or")
    return scene.say("facts.speeds", quantity.slots, entries=entries)


def _with_implied(scene: Scene, quantity: Quantity, item: Item) -> list[str]:
    one = scene.say("facts.implied", quantity.slots, item=item.slots, unit=quantity.unit)
    return scene.shuffled([_by_quantity(scene, quantity, scene.reordered(quantity.rates)), one])


def _with_loss(scene: Scene, quantity: Quantity) -> list[str]:
    gains = [item for item, rate in quantity.rates.items() if rate > 0]
    losses = [item for item, rate in quantity.rates.items() if rate < 0]
    return [_by_quantity(scene, quantity, gains)] + [
        scene.say("facts.loss", fact(scene, quantity, item)) for item in losses
    ]


def _with_ties(scene: Scene, quantity: Quantity) -> list[str]:
    items = scene.reordered(quantity.rates)
    tied = [item for item in items if quantity.rates[item] == quantity.rates[items[0]]]
    if 1 < len(tied) < len(items) and scene.chance(0.7):
        rest = [item for item in items if item not in tied]
        return scene.shuffled([_shared(scene, quantity, tied), _by_quantity(scene, quantity, rest)])
    sentences = [_by_quantity(scene, quantity, items)]
    absent = [item for item in scene.items if item not in quantity.rates]
    if absent and scene.chance(0.4):
        none = absent[0].slots
        sentences.append(scene.say("facts.none", quantity.slots, item=none, plural=none["plural"]))
    return sentences


def _by_quantity(scene: Scene, quantity: Quantity, items: list[Item]) -> str:
    cells = [fact(scene, quantity, item) for item in items]
    style = scene.rng.random()
    if len(cells) == 1:
        return _about_item(scene, items[0], cells)
    if style < 0.27:
        names = scene.listed("name", items)
        return scene.say(
            "facts.respectively",
            _as_list(scene, cells),
            names=names,
            singles=lambda: scene.listed("a_single", items),
            plural=True,
        )
    if style < 0.52:
        entries = scene.parallel("entry.after", cells)
        return scene.say("facts.titled", cells[0], entries=scene.join(entries))
    if style < 0.6:
        entries = scene.parallel("entry.before", cells)
        return scene.say(
            "facts.labelled", cells[0], entries=scene.rng.choice((", ", "; ")).join(entries)
        )
    if style < 0.74:
        later = scene.parallel("entry.after", cells[1:])
        first = scene.say("facts.led", cells[0])
        return scene.join([first, *later])
    first = scene.say("fact.clause", cells[0])
    if style < 0.9 or len(cells) > 3:
        return scene.join([first, *scene.parallel("fact.gapped", cells[1:])])
    later = [scene.say("fact.clause", cell) for cell in cells[1:]]
    return first + scene.say("contrast") + scene.join(later)


def _by_item(scene: Scene, quantities: list[Quantity]) -> list[str]:
    items = [i for i in scene.reordered(scene.items) if any(i in q.rates for q in quantities)]
    quantities = sorted(quantities, key=lambda quantity: not quantity.burden)
    jumbled, style = scene.chance(0.4), scene.rng.random()
    complete = all(len(quantity.rates) == len(scene.items) for quantity in quantities)
    terse = complete and (style > 0.85 or (len(items) > 3 and style > 0.55))
    rows = []
    for item in items:
        order = scene.shuffled(quantities) if jumbled and not terse else quantities
        rows.append([fact(scene, quantity, item) for quantity in order if item in quantity.rates])
    if style < (0.1 if len(items) < 4 else 0.4):
        return [_bullets(scene, items, rows)]
    if terse:
        sentences = [_about_item(scene, items[0], rows[0])]
        for item, row in zip(items[1:], rows[1:], strict=True):
            key = "number" if scene.chance(0.25) and not scene.slots["intensive"] else "bare"
            values = scene.join([cell["bare" if cell["money"] else key] for cell in row])
            sentences.append(scene.say("facts.likewise", item.slots, values=values))
        return sentences
    sentences = [_about_item(scene, item, row) for item, row in zip(items, rows, strict=True)]
    if len(sentences) == 2 and scene.chance(0.3):
        return [scene.say("contrast").join(sentences)]
    return sentences


def _bullets(scene: Scene, items: list[Item], rows: list[list[Slots]]) -> str:
    bullet, rule = scene.rng.choice(("- ", "* ", "• ", "")), scene.rng.choice(("named", "keyed"))
    lines = [scene.say("facts.heading")]
    for item, row in zip(items, rows, strict=True):
        entries = ", ".join(scene.say(f"entry.{rule}", cell) for cell in row)
        lines.append(f"{bullet}{capitalise(item.slots['heading'])}: {entries}")
    return "\n".join(lines) + "\n"


def _about_item(scene: Scene, item: Item, cells: list[Slots]) -> str:
    style, slots = scene.rng.random(), cells[0]["item"]
    if style < 0.07 and len(cells) > 1:
        titles = scene.join([scene.say("title", cell) for cell in cells])
        values = scene.join([cell["bare"] for cell in cells])
        return scene.say("facts.titles", slots, titles=titles, values=values)
    if style < 0.13:
        entries = scene.join([scene.say("entry.titled", cell) for cell in cells])
        return scene.say("facts.item_titled", slots, entries=entries)
    runs = [list(run) for _, run in groupby(cells, lambda c: _VERB_KINDS.get(c["kind"], c["kind"]))]
    if style < 0.35 and len(runs) == 1:
        objects = scene.join([scene.say("object", cell) for cell in cells])
        return scene.say("facts.item_last", cells[0], objects=objects)
    generic = slots["intensive"] or scene.chance(0.5 if slots["form"] == "site" else 0.2)
    predicates = [
        scene.say("verb", run[0], plural=generic and item.slots["plural"])
        + " "
        + scene.join([scene.say("object", cell) for cell in run])
        for run in runs
    ]
    rule = "facts.generic" if generic else "facts.single"
    return scene.say(rule, slots, predicates=scene.join(predicates))
