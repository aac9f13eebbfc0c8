import itertools
import json
import random

import pytest

import prosolve
from prosolve import InputError, program_from_json, program_to_json


@pytest.mark.parametrize(
    ("algebra", "status", "objective"),
    [
        ("max 3x + 2y s.t. x + y <= 4, x <= 3", "optimal", 11),
        ("max x + y + 5 s.t. 2x + 2y <= 5; x, y integer", "optimal", 7),
        ("max x + y s.t. x + y < 4; x, y integer", "optimal", 3),
        ("max x + y s.t. 0.5x + 0.5y < 2; x, y integer", "optimal", 3),
        ("max x + y s.t. x + y < 4", "optimal", 4),
        ("max 2x + y s.t. x + y <= 5; x, y binary", "optimal", 3),
        ("min x + y s.t. x >= -2; y >= 1; x free", "optimal", -1),
        ("max x + y s.t. x + y <= 1, x >= 2", "infeasible", None),
        ("max x + y s.t. 2x + 2y = 3; x, y integer", "infeasible", None),
        ("max x + y s.t. x - y <= 1", "unbounded", None),
        ("max x + y s.t. x - y <= 1; x, y integer", "unbounded", None),
    ],
)
def test_outcomes(algebra, status, objective):
    result = prosolve.solve(algebra)
    assert (result.status, result.objective) == (status, objective)


def test_integer_programs_agree_with_brute_force():
    rng = random.Random(0)
    for _ in range(25):
        # Large, close prices: the solver's default gap would stop short of the optimum.
        prices = [100_000 + rng.randint(1, 9) for _ in range(3)]
        sizes, room = [rng.randint(2, 9) for _ in range(3)], rng.randint(10, 25)
        best = max(
            sum(p * x for p, x in zip(prices, point, strict=True))
            for point in itertools.product(range(13), repeat=3)
            if sum(s * x for s, x in zip(sizes, point, strict=True)) <= room
        )
        algebra = "max {}x + {}y + {}z s.t. {}x + {}y + {}z <= {}".format(*prices, *sizes, room)
        assert prosolve.solve(algebra, integer=True).objective == best


@pytest.mark.parametrize("number", ["1e20", "0.0000000001"])
def test_numbers_that_the_solver_would_change_are_refused(number):
    with pytest.raises(InputError, match="solver's range"):
        prosolve.solve(f"max x + y s.t. {number} x + y <= 4")


def test_json_keeps_the_program_and_its_sources():
    program = prosolve.solve("max (9 - 4) x + 1/3 y s.t. x + y <= 6 * 60; x integer").program
    again = program_from_json(json.loads(json.dumps(program_to_json(program))))
    assert again == program
    assert again.constraints[0].limit.working == "6 * 60"
    assert again.constraints[0].limit.spans == program.constraints[0].limit.spans


def test_a_program_saved_in_format_1_opens(root):
    saved = json.loads((root / "tests" / "program-format-1.json").read_text())
    program = program_from_json(saved)
    assert program_to_json(program) | {"format_version": 1} == saved
    assert prosolve.solve(program).objective == 1800


@pytest.mark.parametrize(("data", "cause"), [({"format_version": 99}, "upgrade"), ({}, "damaged")])
def test_bad_saved_programs_are_named(data, cause):
    with pytest.raises(InputError, match=cause):
        program_from_json(data)
