"""Checking that the words around the algebra say nothing that the program lacks."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from prosolve.lp.number import Span
from prosolve.lp.program import Kind, Program
from prosolve.lp.readers.typed.grammar import NAME, NOT_ALGEBRA, NOT_LINEAR, RELATION
from prosolve.lp.readers.typed.names import Names, key_of
from prosolve.lp.readers.typed.pieces import Joint
from prosolve.lp.readers.typed.statements import DIRECTION, NONLINEAR, Statement, is_description
from prosolve.lp.text.comparisons import plain_direction
from prosolve.lp.text.layout import Sentences
from prosolve.lp.text.numerals import find_numerals

_RELATION = re.compile(rf"{RELATION}|[∈𝔹∑Σ]|\\(?!n)[a-z]{{2}}")
_TERM = re.compile(rf"(?:(?<!\w)\d[\d.]*+\*?|\+ *+[\d.]*+ *+)({NAME})|(?<!\w)({NAME}) *+[+*^]")
_WHOLE = re.compile(
    r"\b(?:(?i:int|integers?|integral(?:ity)?|whole[- ]number|(?<!the )whole|binary|boolean"
    r"|discrete|indivisible|fractional|branch|gomory)|M?IL?P|BIP|0[-/]1)\b"
)
_SIGN = re.compile(
    r"\b(?:unrestricted|urs|free variables?|any sign|non-?positive|(?<!non-)(?<!non )negative)\b",
    re.IGNORECASE,
)
_RESTRICTS = re.compile(
    r"\b(?:must|should|cannot|can't|either|unless|except|only|not|no(?!\.| of)|never|even|odd"
    r"|multiples?|divisible|distinct|different|same|equals?|exceeds?|least|most|than|positive"
    r"|zero|free|ignor\w+|without|instead|squared|sos\d?|sec|semi)\b",
    re.IGNORECASE,
)
# After such words, an equation may be an answer, a case or a later part of the exercise.
_TURNS = re.compile(
    r"\b(?:or|if|when|then|else|otherwise|suppose|answers?|ans|solutions?|optim(?:al|um)|results?"
    r"|got|get|gives|add\w*|replac\w+|remov\w+|drop\w*|chang\w+|dual|what|check|verify|show"
    r"|corners?|vert(?:ex|ices)|points?|case|optional|now|new|standard|slack|hint)\b",
    re.IGNORECASE,
)
_NAMES_A_ROW = re.compile(
    r"\b(?:constraints?|conditions?|restrictions?|limits?|bounds?|requirements?|objective)\b",
    re.IGNORECASE,
)
_ASKS = re.compile(
    r"\b(?:find|what|which|how|determine|solve|give|state|graph|plot|sketch|draw|compute|report"
    r"|calculate|let|define|variables?|var)\b",
    re.IGNORECASE,
)
_DEFINES = re.compile(
    rf"{NAME} ++(?:(?:is|are|be) ++(?:the|number|amount|how)|the|denotes?|represents?|stands?)\b",
    re.IGNORECASE,
)
_IN_WORDS = "may state a constraint: write it as algebra"
_LONGEST_SYMBOL = 3
_WORD = re.compile(r"\b[^\W\d]{2,}\b")
_AMOUNT = re.compile(r"\b\d++ [^\W\d]{3}")
_FEW_WORDS, _FEW_AMOUNTS = 20, 2


def is_word_problem(statements: list[Statement], names: Names) -> bool:
    """Whether what was not read is more like a story than like a slip in the algebra."""
    left = "\n".join(statement.words.of(names.text) for statement in statements)
    words = [word for word in _WORD.findall(left) if key_of(word) not in names]
    has_amounts = len(_AMOUNT.findall(left)) > _FEW_AMOUNTS
    return len(words) > (_FEW_WORDS / 2 if has_amounts else _FEW_WORDS)


def broken_algebra(text: str, statement: Statement, names: Names) -> str | None:
    """Why words that look like algebra are not part of the program."""
    if statement.fault or statement.direction:
        return statement.fault
    span = statement.words
    if _RELATION.search(text, *span) and not is_description(text, span):
        return NOT_ALGEBRA
    keys = (key_of(term[1] or term[2]) for term in _TERM.finditer(text, *span))
    if not any(key in names or (not names.mentions and len(key) < 3) for key in keys):
        return None
    if NONLINEAR.search(text, *span):
        return NOT_LINEAR
    return NOT_ALGEBRA if DIRECTION.search(text, *span) else "has no comparison sign, such as <="


def prose_faults(
    statements: list[Statement],
    prose: set[Statement],
    labels: set[Statement],
    names: Names,
    program: Program,
) -> Iterator[tuple[Span, str]]:
    text = names.text
    algebra = [s.span for s in statements if s.chain]
    rows = [s.span for s in statements if s.chain and not s.direction]
    whole = [variable.kind is not Kind.CONTINUOUS for variable in program.variables]
    is_any_whole, is_all_whole = any(whole), all(whole)
    is_any_free = any(variable.free for variable in program.variables)
    may_name = False
    for statement, following in zip(statements, [*statements[1:], None], strict=True):
        span = statement.words
        is_story = statement.span < algebra[0] or bool(statement.direction)
        goes_on = statement.joint is Joint.LIST or (
            statement.joint is not Joint.STOP and text[span.start].islower()
        )
        introduces = bool(following and following.joint is Joint.COLON)
        is_definition = is_description(text, span) or _DEFINES.match(text, *span)
        may_name = not statement.chain and (
            (may_name and goes_on) or bool(is_definition or _ASKS.search(text, *span))
        )
        if statement not in prose:
            may_name = False
            continue
        mentioned = {key for key, _ in names.found_in(span)}
        symbols = {key for key in mentioned if len(key) <= _LONGEST_SYMBOL}
        is_among_rows = bool(rows) and rows[0] < statement.span <= rows[-1]
        restricts = statement not in labels and _RESTRICTS.search(text, *span)
        interrupts = not (is_definition or statement in labels) and _interrupts(text, statement)
        if _WHOLE.search(text, *span) and not (is_any_whole if is_story else is_all_whole):
            yield span, "speaks of whole numbers: declare each variable integer or continuous"
        elif _SIGN.search(text, *span) and not (is_any_free and is_story):
            yield span, "speaks of signs: write 'free x' for a variable that may be negative"
        elif is_among_rows and (_TURNS.search(text, *span) or interrupts):
            yield span, "may mean that what follows is not a constraint of this problem"
        elif is_definition and len(symbols) > 1:  # "x = y plus z"
            yield span, _IN_WORDS
        elif is_story:
            if symbols and restricts and not re.search(r"\b\d", span.of(text)):
                yield span, _IN_WORDS
        elif restricts or (mentioned and not (may_name or introduces)):
            yield span, _IN_WORDS
        elif statement in labels and following and _may_be_ratio(span, following, names):
            yield span, "may be a label or part of a ratio: rename it, or write a fraction"


def _interrupts(text: str, statement: Statement) -> bool:
    """Whether this is a sentence of its own, and no heading or remark on a row."""
    if statement.chain or _NAMES_A_ROW.search(text, *statement.span):
        return False
    before = text[max(0, statement.span.start - 40) : statement.span.start].rstrip(" ")
    return before.endswith(("\n", ".", "?"))


def _may_be_ratio(label: Span, row: Statement, names: Names) -> bool:
    """As in "x : y = 2"."""
    key = key_of(label.of(names.text))
    return key in names and bool(row.chain and key not in dict(row.chain.mentions))


def retold(text: str, story: list[Span], program: Program) -> Iterator[Span]:
    """The numbers of a story that the algebra has too, and its sentences that hold no others."""
    numbers = [*program.objective.terms.values(), program.objective.constant]
    for row in program.constraints:
        numbers += [*row.terms.values(), row.limit]
    # Each written number answers for one mention, so a limit cannot hide behind a coefficient.
    sources = {span for number in numbers for span in number.spans}
    starts = [span.start for span in story]
    numerals = find_numerals(text) if any(map(str.strip, (s.of(text) for s in story))) else []
    source_starts = {span.start for span in sources}
    supply = Counter(n.value for n in numerals if n.span.start in source_starts)
    supply.update(abs(n.value) for n in numbers if not n.spans)
    limits = {abs(row.limit.value) for row in program.constraints}
    limits |= {
        abs(n.value) for r in program.constraints if not r.limit.value for n in r.terms.values()
    }
    sentences, complete = Sentences(text), dict[Span, bool]()
    for numeral in numerals:
        place = bisect_left(starts, numeral.span.start + 1) - 1
        if place < 0 or not story[place].overlaps(numeral.span):
            continue
        is_limit = plain_direction(text, numeral.span)
        is_told = supply[numeral.value] > 0 and (not is_limit or numeral.value in limits)
        is_count = numeral.value == len(program.variables) and numeral.span.of(text).isalpha()
        if is_count and not is_limit and text.startswith(" ", numeral.span.end):
            yield numeral.span  # "Two products".
            continue
        supply[numeral.value] -= is_told
        sentence = sentences.around(numeral.span)
        complete[sentence] = is_told and complete.get(sentence, True)
        if is_told:
            yield numeral.span
    yield from (sentence for sentence, is_told in complete.items() if is_told)
