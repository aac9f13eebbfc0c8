"""An LLM as the reader. Its reply is parsed as algebra and audited; none of it is run."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction

from prosolve.lp.audit import audit, comparisons
from prosolve.lp.number import Number, Span
from prosolve.lp.program import Program
from prosolve.lp.readers.typed.reader import read_algebra
from prosolve.lp.reading import Doubt, Reading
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
    reply = reply.rpartition("</think>")[2]
    fenced = re.search(r"```\w*\n(.*?)```", reply, re.DOTALL)
    algebra, _, unused = plain_spacing(fenced[1] if fenced else reply).partition("unused:")
    typed = read_algebra(algebra) if len(algebra) < _MAX_REPLY else None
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
        if n.value == 1 or (n.value in in_names and re.search(r"[^\W\d][ _]?$", text[: n.span.start][-2:]) and not n.unit)
    ]
    reading = Reading(program, (*doubts, *tracer.doubts), tuple(explained), tuple(set_aside))
    return audit(text, numerals, reading)


class _Tracer:
    """Moves a program's spans from the reply to the text, finding each number there by value."""

    def __init__(self, text: str, numerals: list[Numeral], algebra: str) -> None:
        self.text, self.numerals, self.algebra = text, numerals, algebra
        self.uses: Counter[Span] = Counter()
        self.traced: dict[Span, Span | None] = {}
        self.doubts: list[Doubt] = []
        units = {UNIT_NAMED.get(word) for word in re.findall(r"[^\W\d]+|¢", text.lower())}
        units |= {numeral.unit for numeral in numerals}
        self.needs_no_source = {0, 1, *(conversion(a, b) for a in units for b in units)}

    def trace(self, program: Program) -> Program:
        sentences = Sentences(self.text)
        goal = program.objective
        terms = {name: self._number(number) for name, number in goal.terms.items()}
        objective = replace(goal, terms=terms, constant=self._number(goal.constant), span=None)
        rows = []
        for row in program.constraints:
            terms = {name: self._number(number) for name, number in row.terms.items()}
            limit = self._number(row.limit)
            sources = [span for number in (limit, *terms.values()) for span in number.spans]
            phrase = sentences.around(sources[0]) if sources else None
            rows.append(replace(row, terms=terms, limit=limit, span=phrase))
        # A row with no number must answer to a comparison that has none.
        spare = [s for s in comparisons(self.text) if not re.match(r"\W*\d", self.text[s.end :])]
        for position, row in enumerate(rows):
            if row.span is None and spare:
                rows[position] = replace(row, span=sentences.around(spare.pop(0)))
            elif row.span is None and not row.limit.value:
                self.doubts.append(Doubt(f"nothing in the text states {row.label}", 0, len(self.text)))
        variables = tuple(replace(variable, spans=()) for variable in program.variables)
        return Program(variables, objective, tuple(rows))

    def _number(self, number: Number) -> Number:
        for literal in number.spans:
            if literal not in self.traced:
                self.traced[literal] = self._source(literal.of(self.algebra))
        sources = (self.traced[literal] for literal in number.spans)
        return replace(number, spans=tuple(span for span in sources if span))

    def _source(self, literal: str) -> Span | None:
        value: Fraction = find_numerals(literal)[0].value
        matches = [n.span for n in self.numerals if value in (n.value, n.value / n.scale)]
        # "A third" is written 1/3, which is two literals.
        matches = matches or [
            n.span for n in self.numerals if n.value.denominator > 1 and value in (n.value.numerator, n.value.denominator) and value != 1 and n.scale == 1
        ]
        if not matches:
            if value not in self.needs_no_source:
                self.doubts.append(Doubt(f"the number {literal} is not in the text", 0, len(self.text)))
            return None
        source = min(matches, key=self.uses.__getitem__)
        self.uses[source] += 1
        return source
