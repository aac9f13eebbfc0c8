"""The choice between neighbouring readings, for a made-up network that is torn."""

import pytest

from prosolve.lp.api import read_typed
from prosolve.lp.number import Span
from prosolve.lp.readers.pointer.choices import Choice, confidence
from prosolve.lp.readers.pointer.weighing import weigh
from prosolve.lp.reading import Reading


def weighed(limit, chances):
    def decode(forced):
        taken = forced.get(("which way", Span(0, 1)), max(chances, key=chances.get))
        others = tuple((option, p) for option, p in chances.items() if option != taken)
        return taken, [Choice("which way", Span(0, 1), chances[taken], others)]

    def check(operator):
        return Reading(read_typed(f"max 2x + y s.t. x + y <= 10, x <= 6, y {operator} {limit}"))

    operator, _, choices = weigh(decode, check)
    return operator, confidence(choices)


def test_a_torn_choice_goes_to_the_reading_that_has_an_optimum():
    assert weighed(20, {">=": 0.6, "<=": 0.4})[0] == "<="


def test_a_clearly_infeasible_problem_stays_so():
    operator, chance = weighed(20, {">=": 0.999, "<=": 0.001})
    assert (operator, chance > 0.95) == (">=", True)


def test_a_choice_costs_confidence_only_where_it_changes_the_answer():
    assert weighed(3, {">=": 0.6, "<=": 0.4}) == (">=", pytest.approx(0.6))
    assert weighed(4, {">=": 0.6, "<=": 0.4}) == (">=", pytest.approx(1))
