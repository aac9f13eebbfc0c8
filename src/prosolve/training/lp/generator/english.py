"""Inflection, capitals and articles for text that has marks in it."""

import re

_PLURALS = {
    "shelf": "shelves", "loaf": "loaves", "knife": "knives", "scarf": "scarves", "foot": "feet",
    "person": "people", "potato": "potatoes", "tomato": "tomatoes", "mango": "mangoes",
}  # fmt: skip
_ABBREVIATIONS = {"kg", "g", "mg", "ml", "kWh", "MWh", "lb", "oz", "GB", "kcal", "IU", "ft", "cm"}
_THIRD_PERSON = {"be": "is", "have": "has", "do": "does", "go": "goes"}
_ARTICLE = re.compile(r"\b([aA])~ (?=\[?([\w-]*))")
_VOWEL_SOUND = re.compile(r"(?!uni|us[ae]|uti|one|eu)[aeiou]|hour|[AEIO]|[FHLMNRSX](?![a-z])|8")
_FIRST_LETTER = re.compile(r"^(\[?)([a-z])(?=[a-z~ -])")


def mark(words: str, label: str | None) -> str:
    return f"[{words}|{label}]" if label else words


def _add_s(word: str) -> str:
    if word.endswith(("s", "x", "ch", "sh")):
        return word + "es"
    if word.endswith("y") and word[-2] not in "aeiou":
        return word[:-1] + "ies"
    return word + "s"


def plural(noun: str) -> str:
    start, space, last = noun.rpartition(" ")
    if last in _ABBREVIATIONS:
        return noun
    return start + space + (_PLURALS.get(last) or _add_s(last))


def looks_plural(name: str) -> bool:
    return name.endswith("s") and not name.endswith(("ss", "us", "gas", "canvas"))


def third_person(verb: str) -> str:
    return _THIRD_PERSON.get(verb) or _add_s(verb)


def capitalise(text: str) -> str:
    """Raise the first letter, even inside a mark, unless it is a symbol such as x or x1."""
    return _FIRST_LETTER.sub(lambda found: found[1] + found[2].upper(), text)


def fix_articles(text: str) -> str:
    """Turn each `a~` into "a" or "an", now that the next word is known."""
    return _ARTICLE.sub(
        lambda found: found[1] + ("n " if _VOWEL_SOUND.match(found[2]) else " "), text
    )
