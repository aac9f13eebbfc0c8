"""The units that word problems mix, and the factors between them."""

from fractions import Fraction
from functools import cache

# A unit may stand in several tables: "pound" is money or mass, and a "ton" is 1,000 kg beside
# kilograms but 2,000 pounds beside pounds. The first table that holds both units decides.
_SIZES: dict[str, dict[str, int | str]] = {
    "time": {"second": 1, "minute": 60, "hour": 3600},
    "calendar": {"day": 1, "week": 7},
    "years": {"month": 1, "year": 12},
    "money": {"cent": 1, "dollar": 100, "pound": 100},
    "short ton": {"ounce": 1, "pound": 16, "ton": 32000},
    "mass": {
        "microgram": "1e-6",
        "milligram": "1e-3",
        "gram": 1,
        "kilogram": 1000,
        "quintal": 10**5,
        "ton": 10**6,
        "tonne": 10**6,
        "ounce": "28.349523125",
        "pound": "453.59237",
    },
    "volume": {"millilitre": 1, "centilitre": 10, "litre": 1000, "kilolitre": 10**6},
    "liquid": {"ounce": 1, "cup": 8, "pint": 16, "quart": 32, "gallon": 128},
    "length": {
        "millimetre": 1,
        "centimetre": 10,
        "metre": 1000,
        "kilometre": 10**6,
        "inch": "25.4",
        "foot": "304.8",
        "yard": "914.4",
        "mile": 1609344,
    },
    "power": {"watt": 1, "kilowatt": 1000, "megawatt": 10**6},
    "energy": {"kwh": 1, "mwh": 1000},
    "data": {"megabyte": 1, "gigabyte": 1000, "terabyte": 10**6},
}

# Comparable, but by no fixed factor: a working day may have 8 hours or 24.
_FAMILIES = (("time", "calendar", "years"), ("volume", "liquid"))

_SPELLINGS = {
    "second": "sec",
    "minute": "min",
    "hour": "hr h",
    "week": "wk",
    "year": "yr",
    "cent": "¢ p pence penny paise paisa centavo",
    "dollar": "euro rupee peso usd eur",
    "ounce": "oz",
    "pound": "lb",
    "microgram": "mcg µg μg",
    "milligram": "mg",
    "gram": "g gm gramme",
    "kilogram": "kg kilo",
    "millilitre": "ml milliliter",
    "centilitre": "cl centiliter",
    "litre": "l liter",
    "kilolitre": "kl kiloliter",
    "quart": "qt",
    "gallon": "gal",
    "millimetre": "mm millimeter",
    "centimetre": "cm centimeter",
    "metre": "m meter",
    "kilometre": "km kilometer",
    "inch": "inches",
    "foot": "ft feet",
    "yard": "yd",
    "watt": "w",
    "kilowatt": "kw",
    "megawatt": "mw",
    "megabyte": "mb",
    "gigabyte": "gb",
    "terabyte": "tb",
}

UNIT_NAMED = {
    spelling + plural: unit
    for sizes in _SIZES.values()
    for unit in sizes
    for spelling in (unit, *_SPELLINGS.get(unit, "").split())
    for plural in (("", "s") if len(spelling) > 1 else ("",))
}
"""Each lower-case spelling, with the unit that it names."""


@cache
def conversion(unit: str | None, target: str | None) -> Fraction | None:
    """How many `target` make one `unit`, or None where no fixed factor is known."""
    for sizes in _SIZES.values():
        if unit in sizes and target in sizes:
            return Fraction(sizes[unit]) / Fraction(sizes[target])
    return None


@cache
def comparable(unit: str | None, other: str | None) -> bool:
    """Whether two units measure the same kind of thing."""
    return conversion(unit, other) is not None or any(
        all(any(name in _SIZES[table] for table in family) for name in (unit, other))
        for family in _FAMILIES
    )
