"""An LLM as the reader. Its reply is parsed as algebra and audited; none of it is run."""

import re
from collections import Counter
from dataclasses import replace

from prosolve.lp.audit import audit
from prosolve.lp.number import Number, Span
from prosolve.lp.program import Constraint, Kind, Program
from prosolve.lp.readers.typed.reader import read_algebra
from prosolve.lp.reading import Doubt, Reading
from prosolve.lp.text.comparisons import comparisons, plain_direction
from prosolve.lp.text.layout import Sentences, plain_spacing
from prosolve.lp.text.numerals import Numeral, find_numerals
from prosolve.lp.text.units import UNIT_NAMED, conversion
from prosolve.runtime.chat import Message, ask

_INSTRUCTIONS = """\
Write the user's problem as a linear program. Do not solve it. Reply with algebra alone, like this:

maximize (9 - 4) mugs + 7 bowls
subject to
  kiln: 20 mugs + 35 bowls <= 6 * 60
  share: mugs >= 0.25 (mugs + bowls)
integer mugs, bowls
unused: 2, 1990

Copy each number from the text and leave arithmetic undone. Declare every variable as integer \
(things counted), continuous (things measured) or binary. After "unused:", list the numbers of the \
text that play no part. If the text is not one whole linear program, reply "none"."""
_MAX_REPLY = 20_000
_LONG_NUMBER = re.compile(r"(?:\d\W?){100}")
_FENCED = re.compile(r"```\w* *\n(.*?)```", re.DOTALL)
_UNUSED = re.compile(r"\bunused:(.*)", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(r";|, (?:and|but|while) ")
_NAME_BEFORE = re.compile(r"[^\W\d][ _]?$")


def read_with_llm(text: str, numerals: list[Numeral], model: str) -> Reading:
    """`text` must have plain spacing. A doubtful reply is sent back once to be repaired."""
    messages: list[Message] = [
        {"role": "system", "content": _INSTRUCTIONS},
        {"role": "user", "content": text},
    ]
    reply = ask(model, messages)
    first = _read_reply(text, numerals, reply)
    if not first.doubts:
        return first
    faults = "".join(f"- {doubt.message}\n" for doubt in first.doubts)
    messages.append({"role": "assistant", "content": reply})
    messages.append({"role": "user", "content": f"A check found:\n{faults}Write it all again."})
    second = _read_reply(text, numerals, ask(model, messages))
    return second if second.program or not first.program else first


def _read_reply(text: str, numerals: list[Numeral], reply: str) -> Reading:
    # Line by line, or a long row would be joined to the next as if it were wrapped prose.
    reply = "\n".join(map(plain_spacing, reply.rpartition("</think>")[2].splitlines()))
    fenced = _FENCED.search(reply)
    algebra = _UNUSED.sub("", fenced[1] if fenced else reply)
    unused = " ".join(_UNUSED.findall(reply))
    is_oversized = len(reply) > _MAX_REPLY or _LONG_NUMBER.search(reply)
    typed = None if is_oversized else read_algebra(algebra)
    if typed is None or typed.program is None:
        return Reading(None, (Doubt("the LLM's reply is not a linear program", 0, len(text)),))
    tracer = _Tracer(text, numerals, algebra)
    program = tracer.trace(typed.program)
    own_doubts = audit(algebra, find_numerals(algebra), typed).doubts
    doubts = [Doubt(f"in the LLM's reply, {d.message}", 0, len(text)) for d in own_doubts]
    allowance = Counter(numeral.value for numeral in find_numerals(unused))
    set_aside = []
    for numeral in numerals:
        if not tracer.uses[numeral.span] and allowance[numeral.value] > 0:
            allowance[numeral.value] -= 1
            set_aside.append(numeral.span)
    # A coefficient of 1 is not written, and "farm 2" is a name.
    in_names = {int(digits) for v in program.variables for digits in re.findall(r"\d+", v.name)}
    explained = [
        n.span
        for n in numerals
        if n.value == 1
        or (n.value in in_names and not n.unit and _NAME_BEFORE.search(text, 0, n.span.start))
    ]
    reading = Reading(program, (*doubts, *tracer.doubts), tuple(explained), tuple(set_aside))
    return audit(text, numerals, reading)


class _Tracer:
    """Moves a program's spans from the reply to the text, finding each number there by value."""

    def __init__(self, text: str, numerals: list[Numeral], algebra: str) -> None:
        self.text, self.numerals, self.algebra = text, numerals, algebra
        self.sentences = Sentences(text)
        self.written = find_numerals(algebra)
        self.uses: Counter[Span] = Counter()
        self.traced: dict[Span, Span | None] = {}
        self.doubts: list[Doubt] = []
        units = {UNIT_NAMED.get(word) for word in re.findall(r"[^\W\d]+|¢", text.lower())}
        units |= {numeral.unit for numeral in numerals}
        self.needs_no_source = {0, 1, *(conversion(a, b) for a in units for b in units)}

    def trace(self, program: Program) -> Program:
        goal = program.objective
        terms = {name: self._number(number) for name, number in goal.terms.items()}
        objective = replace(goal, terms=terms, constant=self._number(goal.constant), span=None)
        free = {v.name for v in program.variables if v.free}
        rows = [self._row(row) for row in program.constraints if not _is_implied(row, free)]
        # A row with no number must answer to a comparison that has none.
        bare = (s for s in comparisons(self.text) if not re.match(r"\W*\d", self.text[s.end :]))
        taken = {row.span for row in rows}
        spare = sorted(dict.fromkeys(map(self._clause, bare)), key=taken.__contains__)
        # Logic between choices, such as "not both", needs no comparing word.
        choices = {v.name for v in program.variables if v.kind is Kind.BINARY}
        for position, row in enumerate(rows):
            if row.span is None and spare:
                rows[position] = replace(row, span=spare.pop(0))
            elif row.span is None and not row.terms.keys() <= choices:
                self._doubt(f"nothing in the text states {row.label}")
        variables = tuple(replace(variable, spans=()) for variable in program.variables)
        return Program(variables, objective, tuple(rows))

    def _row(self, row: Constraint) -> Constraint:
        terms = {name: self._number(number) for name, number in row.terms.items()}
        limit = self._number(row.limit, row.operator[0])
        sources = [span for number in (limit, *terms.values()) for span in number.spans]
        phrase = self._clause(sources[0]) if sources else None
        return replace(row, terms=terms, limit=limit, span=phrase)

    def _clause(self, span: Span) -> Span:
        start, end = self.sentences.around(span)
        for border in _CLAUSE_BREAK.finditer(self.text, start, end):
            if border.end() <= span.start:
                start = border.end()
            elif border.start() >= span.end:
                return Span(start, border.start())
        return Span(start, end)

    def _number(self, number: Number, direction: str | None = None) -> Number:
        for literal in number.spans:
            if literal not in self.traced:
                self.traced[literal] = self._source(literal, direction)
        sources = dict.fromkeys(self.traced[literal] for literal in number.spans)
        return replace(number, spans=tuple(span for span in sources if span))

    def _source(self, literal: Span, direction: str | None) -> Span | None:
        """Among equal numbers, the least used; then one whose words bound it the same way."""
        value = find_numerals(literal.of(self.algebra))[0].value
        # "A third" is written 1/3, which is two literals, or as a division by 3.
        whole = next((n.value for n in self.written if n.span.overlaps(literal)), value)
        matches = [n.span for n in self.numerals if n.value == whole != value] or [
            *(n.span for n in self.numerals if value in (n.value, n.value / n.scale)),
            *(n.span for n in self.numerals if value > 1 and value in self._parts(n)),
        ]
        if not matches:
            if value not in self.needs_no_source:
                self._doubt(f"the number {literal.of(self.algebra)} is not in the text")
            return None

        def misfit(span: Span) -> tuple[int, bool, bool]:
            said = plain_direction(self.text, span)
            return self.uses[span], said != direction, said is not None

        source = min(matches, key=misfit)
        self.uses[source] += 1
        return source

    def _parts(self, numeral: Numeral) -> tuple[int, ...]:
        is_fraction = numeral.scale == 1 and "." not in numeral.span.of(self.text)
        return numeral.value.as_integer_ratio() if is_fraction else ()

    def _doubt(self, message: str) -> None:
        self.doubts.append(Doubt(message, 0, len(self.text)))


def _is_implied(row: Constraint, free: set[str]) -> bool:
    """Whether a row only says that a variable is not negative."""
    is_floor = row.operator == ">=" and [n.value for n in row.terms.values()] == [1]
    return is_floor and not row.limit.value and free.isdisjoint(row.terms)
