"""Finding numbers as people write them, with their units. Signs and roles are the reader's job."""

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


_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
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
    | (?P<exponent>\d+(?:\.\d+)?e[-+]?\d\d?\b)
    | (?: (?P<digits>{_DIGITS})
        | \b(?P<words>{_WORDS})(?![- ]{_PART})(?P<decimals>\spoint(?:\s(?:{_DIGIT_WORD})\b)+)? )
      (?:[- ]and[- ](?:(?P<extra_count>a|one|three)[- ])?(?P<extra>half|quarter)s?\b(?!\s(?:of|that|the)\b))?
    | \b(?:(?P<count>{_UNDER_100})[- ])?(?P<part>{_PART})(?:\s(?:of\s)?a(?=\s(?:dozen|million)))?
    | \b(?P<multiple>{"|".join(_MULTIPLES)})\b
    | \b(?P<bare>dozen|hundred|thousand|million)\b
    )(?:
      \ ?(?P<percent>\\?%|per\s?cent\b)
    | [- ]?(?P<scale>dozen|hundred|thousand|lakh|million|crore|billion|bn|mn)s?\b
    | (?P<letter>[km])\b | -?fold\b
    )?""",
    re.VERBOSE | re.IGNORECASE,
)
_CURRENCY = re.compile(r"(?:[$£€₹¥₱]|\b(?:rs\.?|rm|usd|eur|inr|php))\s?$", re.IGNORECASE)
_UNIT = re.compile(
    r"\$?[ -]?(?:(?:of\s)?an?\s(?=hour)|(?:more|extra|man|labou?r|machine|work\w*|staff)[ -])?"
    r"([^\W\d]+|¢)",
    re.IGNORECASE,
)
_PER = re.compile(r"(?: [^\W\d]+){0,3}?\.? ?(?:/ ?|\b(?:per|an?|each|every) )([^\W\d]+)", re.I)
_SMALLER_UNIT = re.compile(r" ?[a-z]+\.? (?:and )?", re.IGNORECASE)
_LIST_JOINER = re.compile(r",\s|,?\s(?:and|or|to)\s|\s?[-–]\s?", re.IGNORECASE)
_RANGE_OPENING = re.compile(r"\b(?:between|from)\s\W?$", re.IGNORECASE)
_RESPECTIVELY = re.compile(r"[^.\d]{0,80}respectively", re.IGNORECASE)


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
    return numerals


def _read(text: str, match: re.Match[str]) -> Numeral:
    start, end = match.span()
    is_money = _CURRENCY.search(text, max(0, start - 5), start) is not None
    suffix = (match["scale"] or match["letter"] or "").lower()
    if suffix == "m" and not is_money:  # Metres, not millions.
        suffix, end = "", end - 1
    scale = PERCENT if match["percent"] else Fraction(_SCALES.get(suffix, 1))
    unit, rest = None, end
    if (word := _UNIT.match(text, end)) and (unit := UNIT_NAMED.get(word[1].lower())):
        rest = word.end()
    # A pair of dollar signs around a number is LaTeX, so "$5$ minutes" keeps its unit.
    if is_money and not (unit and text.startswith("$", end)):
        unit, rest = "dollar", end
    per = UNIT_NAMED.get(word[1].lower()) if (word := _PER.match(text, rest)) else None
    return Numeral(Span(start, end), _value(match) * scale, scale, unit, per)


def _value(match: re.Match[str]) -> Fraction:
    if match["top"]:
        return Fraction(int(match["top"]), int(match["bottom"]))
    if match["over"]:
        return int(match["whole"] or 0) + Fraction(int(match["over"]), int(match["under"]))
    if match["vulgar"]:
        part = Fraction(unicodedata.numeric(match["vulgar"])).limit_denominator(10)
        return int(match["before"] or 0) + part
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
    between = text[numeral.span.end : following.span.start]
    joiner = between.removesuffix("$") if numeral.unit == following.unit else between
    if numeral.scale != 1 or not _LIST_JOINER.fullmatch(joiner):
        return numeral
    is_range = joiner.strip(" ,").lower() not in ("", "and", "or") or _RANGE_OPENING.search(
        text, max(0, numeral.span.start - 10), numeral.span.start
    )
    list_end = re.compile(r"(?:[\d.,%\s]|and\b)*").match(text, following.span.end)
    is_list = list_end and _RESPECTIVELY.match(text, list_end.end())
    rises = numeral.value * following.scale <= following.value
    if (is_range and rises) or (is_list and numeral.value < 1000):
        numeral = replace(numeral, value=numeral.value * following.scale, scale=following.scale)
    return replace(numeral, unit=numeral.unit or following.unit, per=numeral.per or following.per)
