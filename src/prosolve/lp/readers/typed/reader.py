"""Putting a program together from the pieces of a text that are algebra."""

import re
import unicodedata
from collections.abc import Iterator

from prosolve.lp.linear import Linear
from prosolve.lp.number import ONE, Span
from prosolve.lp.program import Constraint, Kind, Objective, Operator, Program, Variable
from prosolve.lp.readers.typed.grammar import NAME, Chain, NotLinearError, parse_chain
from prosolve.lp.readers.typed.pieces import DIRECTION, leading_dashes, split_pieces, without_markup
from prosolve.lp.reading import Doubt, Reading, quote
from prosolve.lp.text.numerals import find_numerals

_DECLARATION = re.compile(
    r"\b(?:(?P<integer>int|integers?|integral|whole(?: numbers?)?)|(?P<binary>binary)"
    r"|(?P<free>free|unrestricted(?: in sign)?|urs)|(?P<continuous>continuous))\b",
    re.IGNORECASE,
)
_DECLARATION_FILLER = re.compile(
    r"\b(?:are|is|an?|all|both|must|be|the|variables?|values?|non-?negative)\b|[\s:]", re.IGNORECASE
)
_LABEL = re.compile(rf"({NAME}(?: {NAME}){{0,5}})\s*:\s*")
_OBJECTIVE_NAME = re.compile(
    rf"[\s:]*(?:(?:[^\W\d]+[\s:]+)*(?:{NAME}(?:\([\w, ]*\))?\s*=|of\b|{NAME}\s*:))?", re.IGNORECASE
)
_RELATION = re.compile(r"[<>=≤≥≦≧⩽⩾]")
_DEFINITION = re.compile(rf"(?:let\s+)?{NAME}\s*=\s*(?:#|no\b|[^\W\d]+ [^\W\d]{{2,}})[^-+*/<>=≤≥]*", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]{2,}:?")


def read_algebra(text: str) -> Reading | None:
    """None if the text has no objective in algebra. `text` must have plain spacing."""
    return _Assembler(text).reading()


class _Assembler:
    def __init__(self, original: str) -> None:
        self.original = original
        self.text, self.explained = without_markup(original)
        self.objective: Objective | None = None
        self.constraints: list[Constraint] = []
        self.kinds: dict[str, Kind] = {}
        self.free: set[str] = set()
        self.doubts: list[Doubt] = []
        self.prose: list[Span] = []
        self.spelling: dict[str, str] = {}
        self.mentions: dict[str, list[Span]] = {}
        self.listed: list[tuple[str, Span]] = []
        """Bare names that wait for what is said of them all, as in "x, y >= 0"."""
        self.last_list: list[str] = []
        self.declaring: str | None = None
        # A printed program declares every name, so there "A" and "a" are different variables.
        self.exact_names = re.search(r"^(?:continuous|integer|binary) ", original, re.M) is not None

    def reading(self) -> Reading | None:
        for piece in split_pieces(self.text):
            try:
                self._take(piece)
            except NotLinearError:
                self.doubts.append(Doubt(f"{quote(self.original, piece)} is not linear", *piece))
        self.prose += (span for _, span in self.listed)
        if self.objective is None:
            is_algebra = self.constraints and self.doubts
            return Reading(None, tuple(self.doubts)) if is_algebra else None
        rows = (self.objective, *self.constraints)
        names = list(dict.fromkeys([*self.kinds, *(name for row in rows for name in row.terms)]))
        limited = {name for row in self.constraints for name in row.terms} | self.kinds.keys()
        if not limited & self.objective.terms.keys() and len(self.objective.terms) < 2:
            return None  # Prose, such as "maximize profit".
        names.sort(key=lambda name: self.mentions[name][0])
        variables = (
            Variable(n, self.kinds.get(n, Kind.CONTINUOUS), n in self.free, tuple(self.mentions[n]))
            for n in names
        )
        program = Program(tuple(variables), self.objective, tuple(self.constraints))
        explained = (*self.explained, *self._retold(program))
        return Reading(program, (*self.doubts, *self._doubts(program)), explained)

    def _retold(self, program: Program) -> Iterator[Span]:
        """A story before the algebra gives the same numbers again, and says what the names mean."""
        start = min(row.span.start for row in (program.objective, *program.constraints) if row.span)
        written = {numeral.value for numeral in find_numerals(self.text[start:])}
        for numeral in find_numerals(self.text[:start]):
            if numeral.value in written or numeral.value == len(program.variables):
                yield numeral.span
        names = "|".join(re.escape(variable.name) for variable in program.variables)
        yield from (Span(*name.span()) for name in re.finditer(rf"\b(?:{names})\b", self.text, re.I))

    def _take(self, piece: Span) -> None:
        source = piece.of(self.text)
        if re.fullmatch(NAME, source) and not _DECLARATION.fullmatch(source):
            if self.declaring and "\n" not in self.text[self.explained[-1].end : piece.start]:
                self._declare(self.declaring, [self._name(source, piece)], piece)
            else:
                self.listed.append((source, piece))
            return
        listed, self.listed, self.declaring = self.listed, [], None
        if not (self._take_objective(piece) or self._take_declaration(piece, listed) or self._take_comparison(piece, listed)):
            self.prose.append(piece)
        self.prose += (span for _, span in listed)

    def _name(self, written: str, place: Span) -> str:
        """ "X1", "x_1" and "x₁" are one variable, named as it was first written."""
        name = written if self.exact_names else unicodedata.normalize("NFKC", written)
        name = re.sub("[{}]", "", name)
        if not self.exact_names:
            name = self.spelling.setdefault(re.sub(r"_(?=\d)", "", name.casefold()), name)
        self.mentions.setdefault(name, []).append(place)
        return name

    def _parse(self, span: Span) -> Chain | None:
        """The algebra in a span, less any words of prose at its ends."""
        words = [Span(*word.span()) for word in re.compile(r"\S+").finditer(self.text, *span)]
        is_word = [bool(_WORD.fullmatch(word.of(self.text))) for word in words] + [False]
        leading, trailing = is_word.index(False), [*is_word[-2::-1], False].index(False)
        if leading == len(words) > 1:
            return None
        for first in dict.fromkeys((max(0, leading - 1), leading)):
            for last in dict.fromkeys((len(words) - max(0, trailing - 1), len(words) - trailing)):
                inner = Span(words[first].start, words[last - 1].end) if first < last else None
                if inner and parse_chain(self.text, inner, str):
                    self.prose += [Span(span.start, inner.start), Span(inner.end, span.end)]
                    self.explained.append(inner)
                    return parse_chain(self.text, inner, lambda name: self._name(name, span))
        return None

    def _take_objective(self, piece: Span) -> bool:
        for direction in DIRECTION.finditer(self.text, *piece):
            name = _OBJECTIVE_NAME.match(self.text, direction.end(), piece.end)
            rest = Span(name.end() if name else direction.end(), piece.end)
            if _RELATION.search(rest.of(self.text)) or not (chain := self._parse(rest)):
                continue
            found = chain[0][0].as_objective(
                "maximize" if direction[1].lower() == "max" else "minimize", piece
            )
            if self.objective and _is_written_out(self.objective):
                if _is_written_out(found) and found != self.objective:
                    self.doubts.append(Doubt("there is more than one objective", *piece))
            else:
                self.objective = found
            self.prose.append(Span(piece.start, direction.start()))
            return True
        return False

    def _take_declaration(self, piece: Span, listed: list[tuple[str, Span]]) -> bool:
        source = piece.of(self.text)
        if not (word := _DECLARATION.search(source)) or not word.lastgroup:
            return False
        before, after = source[: word.start()], source[word.end() :]
        if _RELATION.search(before):  # "x, y >= 0 integer"
            if not self._take_comparison(Span(piece.start, piece.start + len(before)), listed):
                return False
            before = ""
        written = [w for w in f"{before} {after}".replace(":", " ").split() if self._is_known(w) or not _DECLARATION_FILLER.fullmatch(w)]
        if not all(self._is_known(w) or (self.exact_names and re.fullmatch(NAME, w)) for w in written):
            return False
        names = [self._name(name, place) for name, place in (*listed, *((w, piece) for w in written))]
        self.explained += (place for _, place in listed)
        listed.clear()
        everything = "all" in source.lower().split() or not self.last_list
        self._declare(word.lastgroup, names or (list(self.mentions) if everything else self.last_list), piece)
        self.declaring = word.lastgroup if after.strip() else None
        return True

    def _is_known(self, written: str) -> bool:
        key = re.sub(r"_(?=\d)", "", re.sub("[{}]", "", unicodedata.normalize("NFKC", written)).casefold())
        return written in self.mentions or key in self.spelling

    def _declare(self, what: str, names: list[str], piece: Span) -> None:
        if what == "free":
            self.free.update(names)
        else:
            self.kinds |= dict.fromkeys(names, Kind(what))
        self.explained.append(piece)

    def _take_comparison(self, piece: Span, listed: list[tuple[str, Span]]) -> bool:
        label = _LABEL.match(self.text, *piece)
        body = Span(label.end(), piece.end) if label else piece
        if _DEFINITION.fullmatch(self.text, *piece) and self.objective is None:
            self.explained.append(piece)
            return True
        if not _RELATION.search(body.of(self.text)) or not (chain := self._parse(body)):
            return False
        sides, operators = chain
        if len(sides) > 3 or (len(sides) == 3 and (sides[0].terms or sides[2].terms)):
            self.doubts.append(Doubt("these constraints run together: separate them", *piece))
        self.explained.append(Span(piece.start, body.start))
        subjects = [sides]
        if len(sides) == 2 and re.match(rf"{NAME}\s*[<>=≤≥≦≧⩽⩾]", body.of(self.text)):
            known = [pair for pair in listed if self._is_known(pair[0])]
            self.explained += (place for _, place in known)
            subjects[:0] = ([Linear({self._name(*pair): ONE}), sides[1]] for pair in known)
            listed[:] = [pair for pair in listed if pair not in known]
        self.last_list = [name for subject in subjects for name in subject[0].terms]
        for subject in subjects:
            for left, operator, right in zip(subject, operators, subject[1:], strict=False):
                if not left.terms:
                    left, right, operator = right, left, _FLIPPED[operator]
                name = label[1].replace(" ", "_") if label else f"c{len(self.constraints) + 1}"
                row = (left - right).as_constraint(name, operator, piece)
                if label or not _only_says_not_negative(row) or row.terms.keys() & self.free:
                    self.constraints.append(row)
        return True

    def _doubts(self, program: Program) -> Iterator[Doubt]:
        names = {variable.name for variable in program.variables}
        for name in sorted(names - self.kinds.keys()):
            place = self.mentions[name][0]
            if any(name[:cut] in names and name[cut:] in names for cut in range(len(name))):
                yield Doubt(f"{name} looks like a product of variables, which is not linear", *place)
            elif name not in program.objective.terms and len(self.mentions[name]) == 1:
                yield Doubt(f"{name} stands only here: if it is a variable, declare it", *place)
            if name not in self.free and any(_allows_negative(row, name) for row in self.constraints):
                yield Doubt(f"{name} may be meant to go below zero: if so, add 'free {name}'", *place)
        for span in self.prose:
            source = span.of(self.text)
            is_sum = any(re.search(rf"[-+\d]\s?{re.escape(name)}\b", source) for name in names)
            if is_sum or _RELATION.search(source) or _DECLARATION.search(source):
                yield Doubt(f"{quote(self.original, span)} could not be read as algebra", *span)
        starts = {row.span.start for row in self.constraints if row.span}
        for dash in leading_dashes(self.text):
            if dash.start in starts:
                yield Doubt("this dash may be a bullet or a minus sign: drop it or close it up", *dash)


_FLIPPED: dict[Operator, Operator] = {"<=": ">=", ">=": "<=", "=": "=", "<": ">", ">": "<"}


def _is_written_out(objective: Objective) -> bool:
    return len(objective.terms) > 1 or any(number.spans for number in objective.terms.values())


def _only_says_not_negative(row: Constraint) -> bool:
    values = [number.value for number in row.terms.values()]
    return values == [1] and row.operator == ">=" and not row.limit.value


def _allows_negative(row: Constraint, name: str) -> bool:
    if list(row.terms) != [name]:
        return False
    coefficient = row.terms[name].value
    is_cap = row.operator.startswith("<") == (coefficient > 0)
    return row.limit.value / coefficient < 0 or (is_cap and row.operator != "=" and not row.limit.value)
