"""Say what is to be maximised or minimised."""

from dataclasses import dataclass, field

from prosolve.training.lp.generator.algebra import weighted_sum
from prosolve.training.lp.generator.english import mark
from prosolve.training.lp.generator.grammar import Slots
from prosolve.training.lp.generator.lexicon import Resource
from prosolve.training.lp.generator.quantities import Quantity, make_quantity
from prosolve.training.lp.generator.scene import Item, Scene


@dataclass
class Goal:
    """An objective, with any sentences that give numbers for it alone."""

    maximise: bool
    expression: str
    slots: Slots
    notes: list[str] = field(default_factory=list)

    def say(self, scene: Scene, rule: str) -> str:
        sense = "max" if self.maximise else "min"
        few = 0 < len(scene.items) < 5
        return scene.say(
            rule,
            self.slots,
            sense=sense,
            label=f"{sense} {self.expression}",
            names=(lambda: scene.listed("name", scene.reordered(scene.items))) if few else None,
        )


def quantity_goal(quantity: Quantity) -> Goal:
    return Goal(not quantity.burden, str(quantity.name), quantity.slots)


def count_goal(item: Item, maximise: bool) -> Goal:
    return Goal(maximise, item.letter, item.slots)


def weighted_goal(scene: Scene) -> Goal:
    text, label, _ = weighted_sum(scene, scene.reordered(scene.items))
    return Goal(scene.chance(0.5), label, scene.slots | {"kind": "formula", "expression": text})


def margin_goal(scene: Scene, quantities: list[Quantity]) -> tuple[Goal, list[Quantity]]:
    """Profit as price less costs, and the quantities that this adds to the problem."""
    price = make_quantity(scene, Resource("price", "revenue", ()), [])
    added, terms, notes = [price], [price.name], []
    spent = dict.fromkeys(scene.items, 0.0)
    for quantity in quantities:
        if quantity.kind in ("use", "time") and quantity.unit and scene.chance(0.55):
            rate, name = scene.rng.choice((0.5, 1.5, 2, 3, 4, 5, 8, 12, 15)), scene.fresh_name()
            number = mark(scene.numerals.money(rate), f"{name}: {quantity.name}")
            charge = scene.currency + number
            notes.append(
                scene.say("margin.rate", quantity.slots, charge=charge, unit=quantity.unit)
            )
            terms.append(name)
            for item, use in quantity.rates.items():
                spent[item] += rate * use
    if not notes or scene.chance(0.3):
        fee = Resource("fee", scene.say("margin.fee"), ())
        cost = make_quantity(scene, fee if notes else Resource("cost", "cost", ()), [])
        added.append(cost)
        terms.append(cost.name)
        for item, rate in cost.rates.items():
            spent[item] += rate
    if scene.chance(0.2):
        terms.append(scene.fresh_name())
        number = mark(scene.numerals.money(scene.rng.randint(2, 30) * 50), f"{terms[-1]}:")
        notes.append(scene.say("margin.fixed", charge=scene.currency + number))
    price.rates = {
        item: round(cost * scene.rng.uniform(1.1, 2)) + 2 for item, cost in spent.items()
    }
    slots = scene.slots | {"kind": "margin"}
    return Goal(True, " - ".join(map(str, terms)), slots, notes), added


def harvest_goal(scene: Scene) -> Goal:
    """Revenue from a yield for each item, and a price for each unit of that yield."""
    unit, notes = scene.rng.choice(("ton", "kg", "bushel", "sack")), []
    for item in scene.reordered(scene.items):
        size, price = scene.rng.randint(2, 90), scene.rng.randint(3, 120) / 2
        crop = mark(scene.numerals.plain(size), f"crop: {item.letter}")
        charge = mark(scene.numerals.money(price), f"income: crop({item.letter})")
        slots = {"crop": scene.with_unit(crop, size, unit), "charge": scene.currency + charge}
        notes.append(scene.say("harvest", item.slots | slots, unit=unit))
    return Goal(True, "income", scene.slots | {"kind": "price"}, notes)
