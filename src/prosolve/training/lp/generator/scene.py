"""What all the sentences of one problem share: the writer, the items and a feasible point."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from prosolve.training.lp.generator.english import plural, third_person
from prosolve.training.lp.generator.grammar import Slots, load_grammar
from prosolve.training.lp.generator.lexicon import words
from prosolve.training.lp.generator.numerals import Numerals

T = TypeVar("T")

SIGNS = {"le": "<=", "ge": ">=", "lt": "<", "gt": ">", "eq": "="}
# Without a comma, "2 and 1/2" and "4 hours and 15 minutes" would each be one number.
_RUNS_ON = re.compile(r"\[\d/|\[[^]]*] minute")


@dataclass(eq=False)
class Item:
    """A decision. Every limit is derived from the `amount`s, so together they are feasible."""

    letter: str
    amount: float
    slots: Slots


class Scene:
    """The random state of one problem, and the slots that every wording may use."""

    def __init__(self, rng: Random, owners: Sequence[str], verbs: Sequence[str]) -> None:
        self.rng = rng
        self.numerals = Numerals(rng)
        self.items: list[Item] = []
        self.currency = rng.choice("$$$$$$$$£€")
        self._grammar = load_grammar()
        self._last_comma = "," if self.chance(0.45) else ""
        self._names = 0
        self.slots: Slots = {"period": rng.choice(words("periods"))}
        self._choose_owner(owners, rng.choice(verbs))

    def _choose_owner(self, owners: Sequence[str], verb: str) -> None:
        firm, voice = self.rng.choice(owners), self.rng.random()
        if voice < 0.72:
            opener, later = f"a~ {firm}", [f"the {firm}"] * 5 + [self.rng.choice(words("deciders"))]
        elif voice < 0.82:
            opener = self.rng.choice(words("people"))
            later = [opener]
        elif voice < 0.92:
            brand = self.rng.choice(words("brands"))
            opener = f"{brand} {self.rng.choice(words('firms'))}"
            later = [opener, brand, "the company", "the firm"]
        else:
            opener = self.rng.choice(("we", "you"))
            later = [opener]
        we = opener in ("we", "you")
        do, _, done = verb.partition("/")
        self.slots |= {
            "opener": opener,
            "owner": lambda: self.rng.choice(later),
            "we": we,
            "do": do,
            "does": do if we else third_person(do),
            "done": done or do.removesuffix("e") + "ed",
        }

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def shuffled(self, things: Iterable[T]) -> list[T]:
        found = list(things)
        self.rng.shuffle(found)
        return found

    def reordered(self, things: Iterable[T]) -> list[T]:
        """Writers often keep one order, but a reader must not be able to count on it."""
        return self.shuffled(things) if self.chance(0.5) else list(things)

    def operator(self, upper: bool, equal: float = 0.04) -> str:
        draw = self.rng.random()
        if draw < equal:
            return "eq"
        strict = draw > 0.9
        return ("lt" if strict else "le") if upper else ("gt" if strict else "ge")

    def fresh_name(self) -> str:
        """A quantity name that no other label of this problem has."""
        self._names += 1
        return "q" + "".join("abcdefghij"[int(digit)] for digit in str(self._names))

    def say(self, rule: str, slots: Slots | None = None, /, **extra: Any) -> str:
        slots = slots or self.slots
        return self._grammar.expand(rule, self.rng, slots | extra if extra else slots)

    def parallel(self, rule: str, contexts: Sequence[Slots]) -> list[str]:
        """Say the same wording of a rule in each context, as the members of a list do."""
        phrase = self._grammar.pick(rule, self.rng, contexts[0])
        return [phrase(self.rng, slots) for slots in contexts]

    def join(self, parts: Sequence[str], word: str = "and") -> str:
        if len(parts) == 1:
            return parts[0]
        comma = self._last_comma if len(parts) > 2 else ""
        if _RUNS_ON.match(parts[-1]) and parts[-2].endswith(("]", "hour", "hours")):
            comma = ","
        return f"{', '.join(parts[:-1])}{comma} {word} {parts[-1]}"

    def listed(self, rule: str, items: Iterable[Item], word: str = "and") -> str:
        return self.join([self.say(rule, item.slots) for item in items], word)

    def group(self, items: Sequence[Item]) -> Item:
        """Several items as one, so that a wording for an item serves for their sum too."""
        if len(items) == 1:
            return items[0]
        slots = self.slots | {
            "kind": "sum",
            "long": lambda: self.listed("name", items),
            "addition": lambda: self.say("plus").join(self.say("term", i.slots) for i in items),
        }
        letters = " + ".join(item.letter for item in items)
        return Item(letters, sum(item.amount for item in items), slots)

    def everything(self) -> Item:
        """The sum of all the items, mostly spoken of without their names."""
        total = self.group(self.reordered(self.items))
        if len(self.items) > 4 or self.chance(0.6):
            total.slots = self.slots | {"kind": "all"}
            total.letter = "all"
        return total

    def with_unit(self, number: str, value: float, unit: str | None) -> str:
        if unit == "dollar":
            return self.currency + number
        return f"{number} {unit if value == 1 else plural(unit)}" if unit else number
