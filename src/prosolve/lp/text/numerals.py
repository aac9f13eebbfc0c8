"""Finding numbers as people write them, with their units. Their roles are the reader's job."""

import re
import unicodedata
from dataclasses import dataclass, replace
from fractions import Fraction

from prosolve.lp.number import Span
from prosolve.lp.text.units import UNIT_NAMED, conversion


@dataclass(frozen=True, slots=True)
class Numeral:
    span: Span
    value: Fraction
    scale: Fraction = Fraction(1)
    """What a suffix such as "%" or "million" multiplied the value by."""
    unit: str | None = None
    per: str | None = None
    """The unit after "per", as in "$32 per hour"."""
    negative: bool = False
    """A minus before it can only be its sign, as in "at least -5". `value` is never negative."""


_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen".split()
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_CARDINALS = {word: n for n, word in enumerate(_SMALL)} | {
    word: 20 + 10 * n for n, word in enumerate(_TENS)
}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7}
_PARTS |= {"eighth": 8, "ninth": 9, "tenth": 10, "twelfth": 12, "twentieth": 20}
_MULTIPLES = {"once": 1, "twice": 2, "double": 2, "thrice": 3, "triple": 3, "treble": 3}
_MULTIPLES |= {"quadruple": 4}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "lakh": 10**5, "million": 10**6}
_SCALES |= {"crore": 10**7, "billion": 10**9, "k": 10**3, "m": 10**6, "mn": 10**6, "bn": 10**9}
PERCENT = Fraction(1, 100)

_DIGIT_WORD = "|".join(_SMALL[:10])
_UNDER_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{_DIGIT_WORD}))?|{'|'.join(_SMALL)})\b"
_UNDER_1000 = rf"(?:(?:{_UNDER_100}|a)[- ]hundred\b(?:\s(?:and\s)?{_UNDER_100})?|{_UNDER_100})"
_WORDS = rf"(?:(?:{_UNDER_1000}|a)\sthousand\s(?:and\s(?={_UNDER_100}))?)?{_UNDER_1000}"
_PART = rf"(?:{'|'.join(_PARTS)})s?\b"
_VULGAR = "[¼-¾⅐-⅞]"
_COMMA = r"(?:,|\{,\})"
_DIGITS = rf"""(?: \d{{1,3}}(?:{_COMMA}\d\d)*(?:{_COMMA}\d{{3}})+(?!\d)
    | [1-9]\d{{0,2}}(?:\ \d{{3}}(?=\ 0))?(?:\ 0\d\d)+(?!\d) | \d+ )(?:\.\d+)? | (?<![\w.)])\.\d+"""
_NUMERAL = re.compile(
    rf"""(?=[\d.\\¼-¾⅐-⅞]|\b[adefhmnoqstz])(?:
      \\[dt]?frac\{{(?P<top>\d+)\}}\{{(?P<bottom>0*[1-9]\d*)\}}
    | (?:(?P<whole>\d+)[ -](?=\d/\d))?(?P<over>\d+)[/⁄](?P<under>[1-9]\d*)(?![.,]?\d)(?:rds?|ths?)?
    | (?:(?P<before>\d+)\ ?)?(?P<vulgar>{_VULGAR})
    | \bone\sin\s(?:every\s)?(?P<among>(?!zero){_UNDER_100})
    | (?P<exponent>\d+(?:\.\d+)?e[-+]?\d\d?\b)
    | (?: (?P<digits>{_DIGITS})
        | \b(?P<words>{_WORDS})(?![- ]{_PART})
          (?P<decimals>\spoint(?:\s(?:{_DIGIT_WORD})\b)+)? )
      (?:(?<!\.\d)(?<!\.\d\d)[- ]and[- ](?:(?P<extra_count>a|one|three)[- ])?
        (?P<extra>half|quarter)s?\b(?!\s(?:of|that|the)\b))?
    | \b(?:(?P<count>{_UNDER_100})[- ])?(?P<part>{_PART})(?:\s(?:of\s)?a(?=\s(?:dozen|million)))?
    | \b(?P<multiple>{"|".join(_MULTIPLES)})\b
    | \b(?P<bare>dozen|hundred|thousand|million)\b
    )(?:
      \ ?(?P<percent>\\{{0,2}}%|per\s?cent\b)
    | [- ]?(?P<scale>dozen|hundred|thousand|lakh|million|crore|billion|bn|mn)s?\b
      (?!-(?:gram|pound|lit|met))
    | (?P<letter>[km])\b | -?fold\b
    )?""",
    re.VERBOSE | re.IGNORECASE,
)
_CURRENCY = re.compile(r"(?:[$£€₹¥₱]|\b(?:rs\.?|rm|usd|eur|inr|php))\s?$", re.IGNORECASE)
_SIGN = re.compile(
    r"""(?: \b(?:than|least|most|exceeds?|below|above|over|under|be|is|are|of|by|as|between
               |equals?|exactly|at)\ [$\\]*(?:[-−–]|negative\ |minus\ )
          | (?:\b(?:and|to|[lg]eq?)\ |[\d%],\ |[=<>≤≥|]\ ?|[(\t])[$\\]*[-−–]
        )[$\\£€]*\Z""",
    re.VERBOSE | re.IGNORECASE,
)
_UNIT = re.compile(
    r"\$?[ -]?(?:(?:of\s)?an?\s(?=hour)|more\s|extra\s"
    r"|(?!(?:per|and|the|for|with|each)\b)[a-z]{3,}(?<!s)[ -](?=hours|minutes|hrs)"
    r"|(?:man|labou?r|machine)[ -])?"
    r"([^\W\d]+|¢)",
    re.IGNORECASE,
)
_PER = re.compile(r"(?: [^\W\d]+){0,3}?\.? ?(?:/ ?|\b(?:per|an?|each|every) )([^\W\d]+)", re.I)
_SMALLER_UNIT = re.compile(r" ?(?:[a-z]+|hrs?\.|mins?\.) (?:and )?", re.IGNORECASE)
_LIST_JOINER = re.compile(r"\$?,\s|\$?,?\$?\s(?:and|or|to)\s|\s?[-–]\s?", re.IGNORECASE)
_SAME_CLAUSE = re.compile(r"[^.;:\n\d]{0,60}(?:,|\band\b)[^.;:\n\d]{0,40}", re.IGNORECASE)
_NO_NOUN = re.compile(r"[,;.]| (?:to|for|on|in|at|of(?! each| the| all| either| every))\b", re.I)
_NEW_VERB = re.compile(r"(?:,|\band) (?!takes|needs|requires|uses)[a-z]+(?:s|ed) $", re.IGNORECASE)
_RANGE_OPENING = re.compile(r"\b(?:between|from)\s\W?$", re.IGNORECASE)
_RESPECTIVELY = re.compile(r"[^.%]{0,80}respectively", re.IGNORECASE)


def find_numerals(text: str) -> list[Numeral]:
    """Every stretch of the text that could be a number, in order."""
    numerals: list[Numeral] = []
    for match in _NUMERAL.finditer(text):
        numeral = _read(text, match)
        if numerals and (joined := _join_hours_and_minutes(text, numerals[-1], numeral)):
            numerals[-1] = joined
        else:
            numerals.append(numeral)
    for position in reversed(range(len(numerals) - 1)):
        numerals[position] = _share_suffix(text, numerals[position], numerals[position + 1])
    for position in range(1, len(numerals)):
        numerals[position] = _carry_unit(text, numerals[position - 1], numerals[position])
    return numerals


def _read(text: str, match: re.Match[str]) -> Numeral:
    start, end = match.span()
    is_money = _CURRENCY.search(text, max(0, start - 5), start) is not None
    suffix = (match["scale"] or match["letter"] or "").lower()
    if suffix == "m" and not is_money:  # Metres, not millions.
        suffix, end = "", end - 1
    scale = PERCENT if match["percent"] else Fraction(_SCALES.get(suffix, 1))
    unit, rest = None, end
    word = None if match["percent"] else _UNIT.match(text, end)
    # In "3 G and 2 H" the capitals are names, unless the whole text is in capitals.
    is_name = word and word[1] in "GHMP" and not text[max(0, start - 30) : end + 30].isupper()
    if word and not is_name and (unit := UNIT_NAMED.get(word[1].lower())):
        rest = word.end()
    # A pair of dollar signs around a number is LaTeX, so "$5$ minutes" keeps its unit.
    if is_money and not (unit and text.startswith("$", end)):
        unit, rest = "dollar", end
    per = UNIT_NAMED.get(word[1].lower()) if (word := _PER.match(text, rest)) else None
    negative = _SIGN.search(text, max(0, start - 20), start) is not None
    return Numeral(Span(start, end), _value(match) * scale, scale, unit, per, negative)


def _value(match: re.Match[str]) -> Fraction:
    if match["top"]:
        return Fraction(int(match["top"]), int(match["bottom"]))
    if match["over"]:
        return int(match["whole"] or 0) + Fraction(int(match["over"]), int(match["under"]))
    if match["vulgar"]:
        part = Fraction(unicodedata.numeric(match["vulgar"])).limit_denominator(10)
        return int(match["before"] or 0) + part
    if match["among"]:
        return Fraction(1, _cardinal(match["among"]))
    if match["exponent"]:
        return Fraction(match["exponent"])
    if match["part"]:
        return _fraction_in_words(match["count"], match["part"])
    if word := match["multiple"] or match["bare"]:
        return Fraction((_MULTIPLES | _SCALES)[word.lower()])
    if match["digits"]:
        value = Fraction(re.sub(r"[,{} ]", "", match["digits"]))
    else:
        decimals = (_CARDINALS[word] for word in (match["decimals"] or "").lower().split()[1:])
        value = Fraction(f"{_cardinal(match['words'])}.{''.join(map(str, decimals))}0")
    if match["extra"]:
        value += _fraction_in_words(match["extra_count"], match["extra"])
    return value


def _fraction_in_words(count: str | None, part: str) -> Fraction:
    return Fraction(_cardinal(count or "one"), _PARTS[part.lower().removesuffix("s")])


def _cardinal(words: str) -> int:
    thousands = total = 0
    for word in re.split(r"[-\s]", words.lower()):
        if word == "thousand":
            thousands, total = total, 0
        elif word == "hundred":
            total *= 100
        elif word != "and":
            total += 1 if word == "a" else _CARDINALS[word]
    return 1000 * thousands + total


def _join_hours_and_minutes(text: str, first: Numeral, second: Numeral) -> Numeral | None:
    """ "7 hours 20 minutes" is one number, but "7 hours and 20 minutes respectively" is two."""
    if (
        (first.unit, second.unit) in (("hour", "minute"), ("minute", "second"))
        and second.value < 60
        and _SMALLER_UNIT.fullmatch(text, first.span.end, second.span.start)
        and not _RESPECTIVELY.match(text, second.span.end)
        and (factor := conversion(first.unit, second.unit))
    ):
        span = Span(first.span.start, second.span.end)
        return replace(second, span=span, value=first.value * factor + second.value)
    return None


def _share_suffix(text: str, numeral: Numeral, following: Numeral) -> Numeral:
    """In "10 to 20%" or "2, 3 and 5 minutes", the last number's suffix holds for the others."""
    joiner = text[numeral.span.end : following.span.start].removesuffix("$")
    if numeral.scale != 1 or not _LIST_JOINER.fullmatch(joiner):
        return numeral
    if following.scale != 1 and _shares_scale(
        text, numeral, following, joiner.strip(" ,$").lower()
    ):
        numeral = replace(numeral, value=numeral.value * following.scale, scale=following.scale)
    closes_latex = "$" in joiner[:2] or text.startswith("$", following.span.end)
    if numeral.unit == "dollar" and following.unit and closes_latex:
        numeral = replace(numeral, unit=None)
    if (
        following.unit == "dollar"
        and numeral.unit is None
        and text[following.span.start - 1] == "$"
    ):
        return numeral
    return replace(numeral, unit=numeral.unit or following.unit, per=numeral.per or following.per)


def _shares_scale(text: str, numeral: Numeral, following: Numeral, joiner: str) -> bool:
    start = numeral.span.start
    if joiner not in ("", "and", "or") or _RANGE_OPENING.search(text, max(0, start - 10), start):
        return numeral.value * following.scale <= following.value
    # "58 thousand dollars" lends its unit to the numbers before it, and "$58 thousand" does not.
    lends_unit = not numeral.unit and not _CURRENCY.search(text, start, following.span.start)
    if numeral.value >= (100 if following.scale == PERCENT else 1000) or not (
        numeral.unit == following.unit or lends_unit
    ):
        return False
    continues_list = following.span.of(text)[-1].isdigit()
    if continues_list or _RESPECTIVELY.match(text, following.span.end):
        return True
    # Not so in "at least 40 and 25% of the total", or in "$500 and $2 million".
    return bool(joiner) and not numeral.unit and not text.startswith(" of", following.span.end)


def _carry_unit(text: str, previous: Numeral, numeral: Numeral) -> Numeral:
    """In "30 minutes to wash and 20 to label", the unit goes without saying the second time."""
    if (
        previous.unit not in (None, "dollar")
        and numeral.unit is None
        and numeral.scale == 1
        and _SAME_CLAUSE.fullmatch(text, previous.span.end, numeral.span.start)
        and _NO_NOUN.match(text, numeral.span.end)
        and not _NEW_VERB.search(text, previous.span.end, numeral.span.start)
    ):
        return replace(numeral, unit=previous.unit)
    return numeral
