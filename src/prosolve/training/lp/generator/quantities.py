"""Choose the quantities of a problem, and each item's number for them."""

from dataclasses import dataclass, field

from prosolve.training.lp.generator.english import mark, plural
from prosolve.training.lp.generator.grammar import Slots
from prosolve.training.lp.generator.lexicon import Resource, Theme, pool, read
from prosolve.training.lp.generator.scene import Item, Scene

BURDENS = ("use", "time", "emit", "harm", "cost", "fee", "wage", "risk")
PERCENTAGES = ("interest", "risk", "share")
MONEY = ("cost", "fee", "wage", "profit", "price", "interest", "risk")
# With two costs or two incomes in a text, "the total cost" could mean either or both.
_ACCOUNTS = {"cost": "out", "fee": "out", "wage": "out", "profit": "in", "price": "in"}


@dataclass(eq=False)
class Quantity:
    """A sum of facts. One that has no `name` plays no part, so its numbers are unmarked."""

    name: str | None
    kind: str
    unit: str | None
    slots: Slots
    rates: dict[Item, float] = field(default_factory=dict)
    implied: Item | None = None
    """An item that takes "an hour" or the like, and so has no number to mark."""

    @property
    def expression(self) -> str:
        return f"{self.name} + {self.implied.letter}" if self.implied else str(self.name)

    @property
    def burden(self) -> bool:
        return self.kind in BURDENS

    @property
    def total(self) -> float:
        implied = self.implied.amount if self.implied else 0
        return implied + sum(rate * item.amount for item, rate in self.rates.items())


def choose_quantities(scene: Scene, theme: Theme, count: int) -> list[Quantity]:
    """Up to `count` quantities that a reader cannot take for each other or for an item."""
    taken = " ".join(item.slots["heading"] for item in scene.items) + scene.slots["group"]
    found: list[Quantity] = []
    source = scene.rng.choice(theme.pools)
    for _ in range(count * 5):
        if len(found) == count:
            break
        resource = scene.rng.choice(pool(source))
        account = f"<{_ACCOUNTS.get(resource.kind, resource.noun)}>"
        if resource.noun.split()[0] not in taken and account not in taken:
            taken += f" {resource.noun} {account}"
            found.append(make_quantity(scene, resource, found))
        # Staying in a pool gives look-alikes, such as two vitamins or two machines.
        if scene.chance(0.7):
            source = scene.rng.choice(theme.pools)
    return found


def make_quantity(scene: Scene, resource: Resource, others: list[Quantity]) -> Quantity:
    rng, kind = scene.rng, resource.kind
    unit = "dollar" if kind in MONEY else rng.choice(resource.units or ("",)) or None
    alike = [other for other in others if other.kind == kind and other.unit in resource.units]
    if alike and scene.chance(0.8):
        unit = alike[0].unit
    counted = unit is None and kind not in ("share", "rating")
    noun = plural(resource.noun) if counted else resource.noun
    place = noun.startswith("the ") or (noun[-2] == " " and kind == "time")
    slots = scene.slots | {
        "kind": kind,
        "noun": noun,
        "attribute": resource.noun.removeprefix("the "),
        "units": plural(unit) if unit and kind not in MONEY else None,
        "counted": counted,
        "discrete": counted,
        "place": place,
        "money": kind in MONEY,
    }
    if kind in ("share", "rating"):
        slots["intensive"] = True
    sizes = read("words")["sizes"]
    low, high, step = rng.choice(sizes.get(kind) or sizes["counted" if counted else "measured"])
    if unit in ("minute", "g", "mg", "ml") and scene.chance(0.7):
        low, high, step = 1, 18, 5
    rates = {item: round(rng.randint(low, high) * step, 4) for item in scene.items}
    return Quantity(scene.fresh_name(), kind, unit, slots, rates)


def valued(
    scene: Scene, quantity: Quantity, value: float, label: str | None, unit: str | None = None
) -> Slots:
    """The slots that say an amount of a quantity, with its number marked."""
    unit = unit or quantity.unit
    write = scene.numerals.money if unit == "dollar" else scene.numerals.plain
    number = mark(write(value), label)
    slots = quantity.slots | {"number": number, "bare": scene.with_unit(number, value, unit)}
    if unit and quantity.kind not in MONEY:
        slots["units"] = unit if value == 1 else plural(unit)
    elif quantity.slots["counted"] and value == 1:
        slots["things"] = quantity.slots["attribute"]
    return slots


def fact(scene: Scene, quantity: Quantity, item: Item, target: str | None = None) -> Slots:
    """The slots that say one item's number, which `target` may share with other items."""
    rate = quantity.rates[item]
    label = quantity.name and f"{'-' * (rate < 0)}{quantity.name}: {target or item.letter}"
    if quantity.kind in PERCENTAGES:
        number = mark(scene.numerals.percent(rate), label)
        slots = quantity.slots | {"number": number, "bare": number}
    elif quantity.slots.get("cents") and 0 < rate < 1:
        slots = valued(scene, quantity, round(rate * 100), label, "cent")
    else:
        slots = valued(scene, quantity, abs(rate), label)
    # An intensive fact, such as a percentage, is said of the item's name and not of one unit.
    intensive, many = quantity.slots["intensive"], item.slots["plural"]
    slots["item"] = item.slots | {"intensive": intensive}
    slots["plural"], slots["singular"] = intensive and many, not many
    return slots
