"""Round numbers, and the ways in which people write them."""

import math
from random import Random

_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SLASHED = {0.5: "1/2", 0.25: "1/4", 0.75: "3/4"}
FRACTIONS = {
    1 / 2: ("half", "half", "one half", "one-half", "1/2"),
    1 / 3: ("a third", "one third", "one-third", "1/3"),
    2 / 3: ("two thirds", "two-thirds", "2/3"),
    1 / 4: ("a quarter", "one quarter", "one-fourth", "1/4"),
    3 / 4: ("three quarters", "three-quarters", "3/4"),
    1 / 5: ("a fifth", "one fifth", "1/5"),
    2 / 5: ("two fifths", "2/5"),
    1 / 10: ("a tenth", "one tenth"),
}


def in_words(value: int) -> str:
    """Spell a whole number below 100."""
    if value < 20:
        return _WORDS[value]
    tens, ones = divmod(value, 10)
    return _TENS[tens - 2] + (f"-{_WORDS[ones]}" if ones else "")


def digits(value: float, commas: bool = False) -> str:
    return format(value, ",.4f" if commas else ".4f").rstrip("0").rstrip(".")


class Numerals:
    """One writer's habits with numbers, which hold for a whole problem."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._commas = rng.random() < 0.6
        self._spelling = rng.choice((0, 0, 0, 0, 0.1, 0.3, 0.8))
        self._abbreviates = rng.random() < 0.12
        self._percent = rng.choice(("%",) * 8 + (" percent", " percent", " per cent"))

    def plain(self, value: float) -> str:
        if self._rng.random() < self._spelling:
            if value == int(value) and (value <= 20 or (value < 100 and value % 5 == 0)):
                return in_words(int(value))
            if value in _SLASHED:
                return _SLASHED[value]
        return self.figure(value)

    def figure(self, value: float) -> str:
        if value >= 1e6 and value % 1e5 == 0 and self._rng.random() < 0.6:
            return f"{digits(value / 1e6)} million"
        if self._abbreviates and 5000 <= value < 1e6 and value % 500 == 0:
            return f"{digits(value / 1000)}k"
        return digits(value, self._commas)

    def money(self, value: float) -> str:
        return self.figure(value) if value == int(value) else f"{value:.2f}"

    def percent(self, value: float) -> str:
        return digits(value * 100) + self._percent

    def small(self, value: float) -> str:
        """A multiplier or a count of things, which is spelt out as often as not."""
        spelt = value == int(value) and value < 13 and self._rng.random() < 0.55
        return in_words(int(value)) if spelt else digits(value)


def limit_near(rng: Random, value: float, op: str) -> float:
    """A round, positive limit that a positive value meets, with room to spare unless equal."""
    if op == "eq":
        return round(value, 4)
    upper = op in ("le", "lt")
    target = value * (rng.uniform(1.02, 1.5) if upper else rng.uniform(0.5, 0.98))
    step = 10.0 ** math.floor(math.log10(target) - 1) * rng.choice((1, 1, 5))
    if target > 1:
        step = max(step, 1)
    return round((math.ceil if upper else math.floor)(target / step) * step, 4)
