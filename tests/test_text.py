from fractions import Fraction

import pytest

from prosolve.lp.number import Span
from prosolve.lp.text.layout import Sentences, plain_spacing
from prosolve.lp.text.numerals import find_numerals
from prosolve.lp.text.units import comparable, conversion


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,200 and 1,20,000 and 50{,}000", ["1200", "120000", "50000"]),
        ("8 000 seats", ["8000"]),
        ("1.5 million; 20k; $2m; 3 lakh", ["1500000", "20000", "2000000", "300000"]),
        ("a 5m pole", ["5"]),
        ("3/4; ½; 1½; 2 1/4; \\frac{1}{3}", ["3/4", "1/2", "3/2", "9/4", "1/3"]),
        ("two dozen; half a dozen", ["24", "6"]),
        ("12%; 7.5 percent; 5\\%; 2\\\\%", ["0.12", "0.075", "0.05", "0.02"]),
        ("Rs.40; Rs. 500; $ .95", ["40", "500", "0.95"]),
        ("twice; a third; two-thirds; three quarters", ["2", "1/3", "2/3", "3/4"]),
        ("two hundred and fifty; five thousand; twenty-one", ["250", "5000", "21"]),
        ("two and a half; fifteen point five; one in five", ["2.5", "15.5", "0.2"]),
        ("between 10 and 20%", ["0.1", "0.2"]),
        ("5, 7 and 9 million", ["5000000", "7000000", "9000000"]),
        ("18, 46 and 58 thousand dollars", ["18000", "46000", "58000"]),
        ("at least 40 and $2 million", ["40", "2000000"]),
        ("at least 40 and 25% of the total", ["40", "0.25"]),
        ("$500 and $2 million", ["500", "2000000"]),
        ("7 hours 20 minutes", ["440"]),
        ("It has 10 hours. 3 minutes go to each", ["10", "3"]),
        ("2 hours and 20 minutes respectively", ["2", "20"]),
        ("someone often attends", []),
    ],
)
def test_numbers_as_written(text, values):
    assert [numeral.value for numeral in find_numerals(text)] == list(map(Fraction, values))


def test_a_minus_is_a_sign_only_where_it_cannot_be_anything_else():
    def signs(text):
        return "".join("+-"[numeral.negative] for numeral in find_numerals(text))

    assert signs("at least -5, between -$3 and 4, of 2, -1 and −7, above negative 9") == "--++---"
    assert signs("X -2Y, 10-20, A minus 5, bay-3, needs:\n-4 eggs\n- 2 pears") == "+++++++"


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("40 cents, £3 or 25p", ["cent", "dollar", "cent"]),
        ("2, 3 and 5 minutes", ["minute"] * 3),
        ("$2, 3$ and $5$ minutes", ["minute"] * 3),
        ("30 minutes and pulls 25.", ["minute", None]),
        ("30 minutes to wash and 20 to label", ["minute"] * 2),
        ("30 minutes and 20 labels", ["minute", None]),
        ("120 inspection hours", ["hour"]),
        ("half an hour", ["hour"]),
        ("11% p.a.", [None]),
        ("IT USES 500 G OF RUBBER", ["gram"]),
    ],
)
def test_units(text, units):
    assert [numeral.unit for numeral in find_numerals(text)] == units


def test_a_ton_depends_on_its_company():
    assert (conversion("ton", "kilogram"), conversion("ton", "pound")) == (1000, 2000)


def test_a_day_has_no_fixed_number_of_hours():
    assert comparable("day", "hour")
    assert conversion("day", "hour") is None


@pytest.mark.parametrize("odd", ["a\r\nb", "a\u00a0b", "a\\nB", "\ufeffa\u200bb", "a\rb"])
def test_plain_spacing_keeps_offsets(odd):
    plain = plain_spacing(odd)
    assert len(plain) == len(odd)
    assert plain.lower().split() == ["a", "b"]


def test_hard_wraps_are_joined_but_lists_are_not():
    line = "The workshop builds stools and benches from boards of"
    assert "\n" not in plain_spacing(f"{line}\nOak and pine.")
    assert "\n" in plain_spacing(f"{line}\n- oak\n- pine")


def test_sentence_around_a_span():
    text = "It costs Rs. 40 or $2.50. Then more."
    assert Sentences(text).around(Span(13, 15)).of(text) == "It costs Rs. 40 or $2.50."
