"""The themes and the pools of quantities, read from the files in `vocabulary/`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any


@dataclass(frozen=True)
class Theme:
    """A setting: who decides, about what, and which quantities can matter."""

    domain: str
    form: str
    owners: tuple[str, ...]
    verbs: tuple[str, ...]
    groups: tuple[str, ...]
    pools: tuple[str, ...]
    nouns: tuple[str, ...] = ()
    heads: tuple[str, ...] = ()
    modifiers: tuple[str, ...] = ()
    measures: tuple[str, ...] = ()


@dataclass(frozen=True)
class Resource:
    """Something that items use or give. With no units, it is counted."""

    kind: str
    noun: str
    units: tuple[str, ...]


def split(words: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in words.split(",") if word.strip())


@cache
def read(name: str) -> dict[str, Any]:
    path = files("prosolve.training.lp.generator") / "vocabulary" / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def words(name: str) -> tuple[str, ...]:
    return split(read("words")[name])


@cache
def themes(choices: bool) -> tuple[Theme, ...]:
    """The yes/no themes or all the others, each repeated by its weight."""
    found: list[Theme] = []
    for domain, table in read("themes").items():
        lists = {key: split(text) for key, text in table.items() if key not in ("form", "weight")}
        if (table["form"] == "choice") == choices:
            found += [Theme(domain, table["form"], **lists)] * table.get("weight", 1)
    return tuple(found)


@cache
def pool(name: str) -> tuple[Resource, ...]:
    found = []
    for line in read("quantities")[name]:
        kind, units, nouns = line.split(":")
        found += [Resource(kind, noun, split(units)) for noun in split(nouns)]
    return tuple(found)
