from dataclasses import replace

import pytest

from prosolve.lp.audit import audit
from prosolve.lp.graph.builder import build_program
from prosolve.lp.reading import Reading
from prosolve.lp.text.numerals import find_numerals
from prosolve.training.lp.marks import parse_problems

PROBLEM = (
    "A mill makes [flour|a] and [bran|b]. The shop needs at least [10|a >= #] sacks of [flour|a]. "
    "There must be [more|a > b] [flour|a] than [bran|b]. Only [90|all <= #] sacks fit. "
    "Find the [most|max all] sacks. "
)


def doubts(extra="", change=lambda rows: rows, set_aside=False):
    (problem,) = parse_problems(f"=== domain: mills\n{PROBLEM}{extra}")
    program, numerals = build_program(problem.text, problem.graph), find_numerals(problem.text)
    program = replace(program, constraints=tuple(change(list(program.constraints))))
    reading = Reading(program, set_aside=tuple(n.span for n in numerals if set_aside))
    found = audit(problem.text, numerals, reading).doubts
    return [(doubt.message, problem.text[doubt.start : doubt.end]) for doubt in found]


def test_a_right_reading_passes():
    assert doubts() == []


@pytest.mark.parametrize(
    ("change", "message", "phrase"),
    [
        (lambda rows: rows[:2], "is not used", "90"),
        (lambda rows: rows[::2], "is not used", "more flour than"),
        (lambda rows: [replace(rows[0], operator="<="), *rows[1:]], "goes against", "10"),
        (
            lambda rows: [replace(rows[0], terms={"bran": rows[0].terms["flour"]}), *rows[1:]],
            "may not belong",
            "10",
        ),
    ],
)
def test_a_spoiled_reading_is_caught_at_its_phrase(change, message, phrase):
    ((found, where),) = doubts(change=change)
    assert message in found
    assert where == phrase


def test_a_number_may_be_set_aside_unless_it_looks_like_a_limit():
    assert doubts("It opened in 1990.", set_aside=True) == []
    assert "looks like a limit" in doubts("It has at most 7 carts.", set_aside=True)[0][0]


def test_powers_are_not_linear_but_square_metres_are():
    assert "not linear" in doubts("Waste is x^2.", set_aside=True)[0][0]
    assert doubts("The floor is 40 m^2.", set_aside=True) == []


def test_a_decimal_comma_is_never_read_as_a_whole_number():
    assert "one number or two" in doubts("Use [2|b <= #],5 of [bran|b].", set_aside=True)[0][0]


def test_a_multiple_cannot_be_set_aside():
    assert doubts("It mills twice a day.", set_aside=True) == []
    ((_, where),) = doubts("Bran is twice the rye.", set_aside=True)
    assert where == "twice"


@pytest.mark.parametrize(("label", "count"), [("p", 1), ("-p", 0)])
def test_a_loss_is_no_gain(label, count):
    (problem,) = parse_problems(
        f"=== domain: mills\n[Flour|a] earns $[5|p: a], and [bran|b] goes at a $[2|{label}: b] "
        "loss. Only [90|all <= #] sacks fit. Earn the [most|max p]."
    )
    reading = Reading(build_program(problem.text, problem.graph))
    assert len(audit(problem.text, find_numerals(problem.text), reading).doubts) == count
