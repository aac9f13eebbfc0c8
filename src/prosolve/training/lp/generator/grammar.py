"""A recursive phrase grammar, read from the files in `wording/`.

A line `= name` starts a rule, and each later line is one of its alternatives:

    3x ?count !cash ?op=le,lt text    a weight, then guards on the slots, then the text
    <name>                            a rule, or else a slot that the alternative needs
    <name.@key>  <name:key>           the rule that a slot picks; a name read in a nested context
    {this|that|}                      an inline choice
    [words]                           marked with the slot `label`, if it is set
    want*  need^                      a verb that agrees with the owner, or with the subject
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any

from prosolve.training.lp.generator.english import mark, third_person

Slots = dict[str, Any]
Phrase = Callable[[Random, Slots], str]

_TOKEN = re.compile(r"(<[\w.@:]+>|[{|}\[\]]|[a-z]+[*^])")
_REFERENCE = re.compile(r"<([\w.]+?)(?:\.@(\w+))?(?::(\w+))?>")
_PREFIX = re.compile(r"(\d+x|[?!][\w=,]+)(?: |$)")


@dataclass(frozen=True)
class Alternative:
    """One wording of a rule, and the slots under which it may be used."""

    phrase: Phrase
    needs: tuple[str, ...]
    guards: tuple[tuple[str, tuple[str, ...], bool], ...]

    def fits(self, slots: Slots) -> bool:
        for key, values, wanted in self.guards:
            value = slots.get(key)
            if (value in values if values else bool(value)) != wanted:
                return False
        return all(slots.get(key) is not None for key in self.needs) if self.needs else True


class Grammar:
    """Named rules, compiled to closures so that expanding one parses nothing."""

    def __init__(self, source: str) -> None:
        lines = [line for line in source.splitlines() if line and not line.startswith("#")]
        self.rules: dict[str, list[Alternative]] = {
            line[2:]: [] for line in lines if line.startswith("= ")
        }
        rule: list[Alternative] = []
        for line in lines:
            if line.startswith("= "):
                rule = self.rules[line[2:]]
            else:
                rule.extend(self._alternatives(line))

    def pick(self, rule: str, rng: Random, slots: Slots) -> Phrase:
        """Draw one of the rule's wordings that fits the slots."""
        options = self.rules[rule]
        # Most wordings fit, so a few blind draws are cheaper than filtering them all.
        for _ in range(8):
            option = options[int(rng.random() * len(options))]
            if option.fits(slots):
                return option.phrase
        fitting = [option for option in options if option.fits(slots)]
        if not fitting:
            raise LookupError(f"no wording of {rule!r} fits the slots {slots}")
        return rng.choice(fitting).phrase

    def expand(self, rule: str, rng: Random, slots: Slots) -> str:
        return self.pick(rule, rng, slots)(rng, slots)

    def _alternatives(self, line: str) -> list[Alternative]:
        weight, guards = 1, []
        while prefix := _PREFIX.match(line):
            word, line = prefix[1], line[prefix.end() :]
            if word[0].isdigit():
                weight = int(word[:-1])
            else:
                key, _, values = word[1:].partition("=")
                guards.append((key, tuple(values.split(",")) if values else (), word[0] == "?"))
        needs = [
            scope or name
            for name, key, scope in _REFERENCE.findall(line)
            if scope or not (key or name in self.rules)
        ]
        phrase, _ = self._sequence(filter(None, _TOKEN.split(line)))
        return [Alternative(phrase, tuple(needs), tuple(guards))] * weight

    def _sequence(self, tokens: Iterator[str]) -> tuple[Phrase, str]:
        """Compile up to the next closing token, which is returned too."""
        parts: list[str | Phrase] = []
        for token in tokens:
            if token in ("|", "}", "]"):
                return _concatenate(parts), token
            if token == "{":
                parts.append(self._choice(tokens))
            elif token == "[":
                parts.append(_marked(self._sequence(tokens)[0]))
            elif reference := _REFERENCE.fullmatch(token):
                parts.append(self._reference(reference[1], reference[2], reference[3]))
            elif token[-1] in "*^" and token[:-1].isalpha():
                parts.append(_verb(token[:-1], "we" if token[-1] == "*" else "plural"))
            else:
                parts.append(token)
        return _concatenate(parts), ""

    def _choice(self, tokens: Iterator[str]) -> Phrase:
        options, end = [], "|"
        while end == "|":
            option, end = self._sequence(tokens)
            options.append(option)
        return lambda rng, slots: options[int(rng.random() * len(options))](rng, slots)

    def _reference(self, name: str, key: str | None, scope: str | None) -> Phrase:
        if scope:
            inner = self._reference(name, key, None)
            return lambda rng, slots: inner(rng, slots[scope])
        if key:
            return lambda rng, slots: self.pick(f"{name}.{slots[key]}", rng, slots)(rng, slots)
        if name in self.rules:
            return lambda rng, slots: self.pick(name, rng, slots)(rng, slots)
        # A slot may be a function, so that costly phrases are built only when they are used.
        return lambda rng, slots: value() if callable(value := slots[name]) else value


def _concatenate(parts: list[str | Phrase]) -> Phrase:
    if all(isinstance(part, str) for part in parts):
        text = "".join(map(str, parts))
        return lambda rng, slots: text
    if len(parts) == 1 and not isinstance(parts[0], str):
        return parts[0]
    return lambda rng, slots: "".join(
        [part if isinstance(part, str) else part(rng, slots) for part in parts]
    )


def _marked(words: Phrase) -> Phrase:
    return lambda rng, slots: mark(words(rng, slots), slots.get("label"))


def _verb(base: str, plural_slot: str) -> Phrase:
    plural, singular = "are" if base == "be" else base, third_person(base)
    return lambda rng, slots: plural if slots.get(plural_slot) else singular


@cache
def load_grammar() -> Grammar:
    folder = files("prosolve.training.lp.generator") / "wording"
    paths = sorted(folder.iterdir(), key=lambda path: path.name)
    return Grammar("\n".join(path.read_text(encoding="utf-8") for path in paths))
