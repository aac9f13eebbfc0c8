"""What is said of whole lists of variables: "x, y >= 0", "int x", "all variables binary"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from prosolve.lp.number import Span
from prosolve.lp.readers.typed.grammar import NAME, bare_name
from prosolve.lp.readers.typed.markup import Source
from prosolve.lp.readers.typed.names import Names, index_of, key_of
from prosolve.lp.readers.typed.pieces import Joint
from prosolve.lp.readers.typed.statements import Statement

_PLUS = r"\s*+[_^]?\{?\s*+(?:[+⁺₊]|(?:≥|>=)\s*+0)\}?"
_POWER = r"(?:\s*+\^\{?\w\}?)?"
_TOKEN = re.compile(
    rf"""\s*+(?:
      (?P<binary>(?:∈|=|in\b)?\s*+𝔹{_POWER}|(?:binary|binaries|bin|boolean)\b)
    | (?P<integer>(?:∈|in\b)\s*+[ZNℤℕ](?:_?0|₀)?(?:{_PLUS})?{_POWER}(?!\w)
        |(?:int|integers?|integral|whole|gin|gen|generals?)\b(?:-valued)?)
    | (?P<nonnegative>(?:>\ ?=|=>|≥)\s*+0(?:\.0+)?|∈\s*+[Rℝ]{_PLUS}{_POWER}
        |(?:non[-\ ]?negativ(?:e|ity)|not\ negative|cannot\ be\ negative)\b)
    | (?P<free>(?:free|unrestricted|unconstrained|urs)\b(?:\ in\ sign)?|(?:can|may)\ be\ negative)
    | (?P<real>∈\s*+[Rℝ]{_POWER}(?!\w)|reals?\b)
    | (?P<continuous>continuous\b)
    | (?P<ellipsis>…)
    | (?P<word>{NAME}))""",
    re.IGNORECASE | re.VERBOSE,
)
_EVERY = frozenset(["all", "both", "each", "every", "variables", "vars"])
_FILLER = _EVERY | frozenset(
    "a an are is be must should the let var variable decision value values number numbers assume "
    "that also to have has take only for of constraint constraints restrictions given".split()
)
_SYMBOL = re.compile(r"[^\W\d][\d_]*")


@dataclass(slots=True)
class Declarations:
    said: dict[str, set[str]] = field(default_factory=dict)
    """For each variable, any of: nonnegative, free, real, continuous, integer, binary."""
    all_nonnegative: bool = False
    taken: set[Statement] = field(default_factory=set)
    sharing: dict[Statement, list[str]] = field(default_factory=dict)
    """For the row "y <= 5" in "x, y <= 5", the other variables that it bounds."""
    expanded: list[tuple[Span, list[str]]] = field(default_factory=list)
    """Where "x_i" stood for several variables, and for which."""
    faults: list[tuple[Span, str]] = field(default_factory=list)

    def add(self, keys: Iterable[str], properties: set[str]) -> None:
        for key in keys:
            self.said.setdefault(key, set()).update(properties)


@dataclass(slots=True)
class _Phrase:
    """Names, with properties before them ("int x") or after them ("x integer")."""

    before: set[str] = field(default_factory=set)
    keys: list[str] = field(default_factory=list)
    after: set[str] = field(default_factory=set)
    fillers: set[str] = field(default_factory=set)


def read_declarations(text: str, statements: list[Statement], names: Names) -> Declarations:
    return _Reader(text, statements, names).read()


class _Reader:
    def __init__(self, text: str, statements: list[Statement], names: Names) -> None:
        self.text, self.statements, self.names = text, statements, names
        self.found = Declarations()
        self.phrases = [self._phrase(statement) for statement in statements]
        self.heading: set[str] = set()
        """Properties that came first, and hold for the names that follow."""
        self.waiting: list[Statement] = []
        """Bare names, whose property is still to come."""
        self.group: list[str] = []
        self.earlier: list[str] = []
        """The names of earlier groups in the same list."""

    def read(self) -> Declarations:
        for position, statement in enumerate(self.statements):
            phrase = self.phrases[position]
            in_list = statement.joint is Joint.LIST
            if in_list and self.waiting and _bounded(statement):
                self.found.sharing[statement] = self._resolve(statement.span)
                self.found.taken.update(self.waiting)
            if not (phrase and in_list):
                self.waiting, self.group, self.earlier = [], [], []
                if not (phrase and self._stays_under_heading(position, phrase)):
                    self.heading = set()
            if phrase and phrase.keys:
                self._take_names(position, phrase)
            elif phrase:
                self._take_property(position, phrase)
        return self.found

    def _phrase(self, statement: Statement) -> _Phrase | None:
        if statement.chain or statement.fault:
            return None
        phrase, (position, end) = _Phrase(), statement.span
        while position < end:
            if not (token := _TOKEN.match(self.text, position, end)):
                return None
            position, kind = token.end(), str(token.lastgroup)
            key = key_of(token[kind])
            is_article = key == "a" and bool(phrase.fillers & {"is", "be"})
            if kind == "word" and key in _FILLER and (key not in self.names or is_article):
                phrase.fillers.add(key)
            elif kind == "ellipsis" or kind == "word" or key in self.names:
                is_name = key in self.names or self.names.family(key) or _SYMBOL.fullmatch(key)
                if phrase.after or not (is_name or kind == "ellipsis"):
                    return None
                phrase.keys.append(key)
            else:
                (phrase.after if phrase.keys else phrase.before).add(kind)
                if kind == "integer" and re.search("[+⁺₊≥>ℕ]| N", token[0]):
                    (phrase.after or phrase.before).add("nonnegative")
                if key in ("integers", "numbers"):
                    phrase.fillers.add("plural")
        return phrase if phrase.keys or phrase.before else None

    def _stays_under_heading(self, position: int, phrase: _Phrase) -> bool:
        """An LP file lists names on the lines below "General" or "Binary"."""
        joint, previous = self.statements[position].joint, self.phrases[position - 1]
        if not phrase.keys or phrase.before or not previous:
            return False
        is_section = not (previous.keys and previous.before) and not phrase.after
        return joint is Joint.COLON or (joint is Joint.LINE and is_section)

    def _take_names(self, position: int, phrase: _Phrase) -> None:
        statement = self.statements[position]
        if phrase.before:
            self.heading, self.waiting = phrase.before, []
        if not self.waiting:
            self.earlier += self.group
            self.group = []
        self.group += phrase.keys
        self.waiting.append(statement)
        if properties := self.heading | phrase.after:
            self._declare(properties, position)

    def _take_property(self, position: int, phrase: _Phrase) -> None:
        statement, properties = self.statements[position], phrase.before
        following = self.phrases[position + 1] if position + 1 < len(self.phrases) else None
        self.found.taken.add(statement)
        if self.group:
            if phrase.fillers & {*_EVERY, "plural"}:
                self.group = [*self.earlier, *self.group]
            elif any(self.found.said.get(key) == {"nonnegative"} for key in self.earlier):
                self._ask_which(statement)
            self._declare(properties, position)
            if "all" in phrase.fillers and phrase.fillers & {"variables", "vars"}:
                self.found.add(self.names.mentions, properties)
        elif following and self._stays_under_heading(position + 1, following):
            self.heading = properties
        elif properties == {"nonnegative"}:
            self.found.all_nonnegative = True
        elif phrase.fillers & _EVERY and not self.text.startswith(":", statement.span.end):
            self.found.all_nonnegative |= "nonnegative" in properties
            self.found.add(self.names.mentions, properties - {"nonnegative"})
        elif keys := self._subjects_before(position):
            self.found.add(keys, properties)
        elif key_of(statement.span.of(self.text)) not in ("general", "generals", "binaries"):
            self._ask_which(statement)

    def _subjects_before(self, position: int) -> list[str]:
        """The subjects of "all variables >= 0 and integer" and of "x <= 5 and integer"."""
        if self.statements[position].joint is not Joint.LIST:
            return []
        previous, phrase = self.statements[position - 1], self.phrases[position - 1]
        if phrase and phrase.fillers & _EVERY:
            return list(self.names.mentions)
        if previous.chain and not previous.direction and previous.joint is not Joint.LIST:
            return [key for key, _ in previous.chain.mentions if len(previous.chain.mentions) == 1]
        return []

    def _declare(self, properties: set[str], position: int) -> None:
        span = self.statements[position].span
        self.found.add(self._resolve(span), properties)
        self.found.taken.update(self.waiting)
        # In "find x and y integer", the list began in words that were not read.
        first = position - len(self.waiting) + (self.statements[position] in self.waiting[-1:])
        if self.waiting and self.waiting[0].joint is Joint.LIST and not self.phrases[first - 1]:
            before = self.statements[first - 1]
            if any(s.end == before.span.end for _, s in self.names.found_in(before.words)):
                self._ask_which(self.statements[position])
        self.waiting = []

    def _resolve(self, span: Span) -> list[str]:
        keys: list[str] = []
        for place, key in enumerate(self.group):
            if key in self.names:
                keys.append(key)
            elif key == "...":
                ends = self.group[place - 1 : place + 2 : 2]
                run = self.names.between(*ends) if len(ends) == 2 and ends[0] in self.names else []
                keys += run
                if not run:
                    self.found.faults.append((span, "ends a list whose dots could not be filled"))
            elif family := self.names.family(key):
                keys += family
                self.found.expanded.append((span, family))
            else:
                self.found.faults.append((span, f"declares {key}, which no row uses"))
        self.group = list(dict.fromkeys(keys))
        return self.group

    def _ask_which(self, statement: Statement) -> None:
        self.found.faults.append((statement.span, "does not say which variables: name each one"))


def _bounded(statement: Statement) -> bool:
    chain = statement.chain
    is_pair = chain and len(chain.sides) == 2 and not chain.sides[1].terms
    return bool(chain and is_pair and bare_name(chain.sides[0]))


def range_faults(source: Source, declared: Declarations) -> Iterator[tuple[Span, str]]:
    """ "x_i" was taken for every x, so "for i = 1, 2" must not leave one out."""
    for span, listed in source.ranges:
        earlier = [keys for place, keys in declared.expanded if place < span]
        indices = re.findall(r"\d+|[nm]", listed)
        have = sorted(map(index_of, earlier[-1] if earlier else []), key=lambda i: (len(i), i))
        if not have:
            yield span, "repeats a row, which is not supported: write each row out"
        elif "…" in listed or "to" in listed:
            if indices[0] != have[0] or indices[-1] not in (have[-1], "n"):
                yield span, "does not cover the variables: name each one"
        elif indices and indices != have:
            yield span, "does not cover the variables: name each one"
