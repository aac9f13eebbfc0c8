import itertools
import json
from dataclasses import replace
from fractions import Fraction

import pytest
from programs import POTTERY, random_program

import prosolve
from prosolve.lp.explaining.relaxation import total
from prosolve.lp.number import Number
from prosolve.lp.program import Kind, Objective

RESULTS = [prosolve.solve(random_program(seed)) for seed in range(150)]


def with_status(status):
    found = [result for result in RESULTS if result.status == status]
    assert len(found) >= 10
    return found


def inside(ends, now):
    """A value near each end of a range."""
    return [
        now + 50 * side if end is None else end for end, side in zip(ends, (-1, 1), strict=True)
    ]


def test_slack_prices_and_ranges():
    explanation = prosolve.solve(POTTERY).explain()
    assert [(u.label, u.slack, u.binding) for u in explanation.uses] == [
        ("clay", 0, True),
        ("sales", 0, True),
        ("order", 3, False),
    ]
    prices = explanation.sensitivity
    assert [(p.shadow_price, p.range) for p in prices.limits] == [
        (2, (68, None)),
        (1, (0, 36)),
        (0, (None, 5)),
    ]
    assert (prices.variables[2].reduced_cost, prices.variables[2].range) == (-4, (None, 6))
    assert explanation.is_unique


def test_prices_hold_to_the_ends_of_their_ranges():
    for result in with_status("optimal"):
        program, explanation = result.program, result.explain()
        str(explanation), json.dumps(explanation.to_json(), allow_nan=False)
        assert prosolve.solve(explanation.dual).objective == pytest.approx(result.objective)
        for at, price in enumerate(explanation.sensitivity.limits):
            for limit in inside(price.range, price.limit):
                rows = list(program.constraints)
                rows[at] = replace(rows[at], limit=Number(Fraction(limit).limit_denominator()))
                found = prosolve.solve(replace(program, constraints=tuple(rows))).objective
                gain = price.shadow_price * (limit - price.limit)
                assert found == pytest.approx(result.objective + gain, abs=1e-6)
        for price in explanation.sensitivity.variables:
            for rate in inside(price.range, price.coefficient):
                rate = Number(Fraction(rate).limit_denominator())
                goal = Objective(
                    program.objective.direction, {**program.objective.terms, price.name: rate}
                )
                found = prosolve.solve(replace(program, objective=goal)).objective
                assert found == pytest.approx(total(goal.terms, result.values), abs=1e-6)


def test_figures_are_in_the_units_of_the_text(workshop):
    words = " ".join(str(prosolve.solve(workshop, integer=False).explain()).split())
    # 0.26 for a minute of sawing, between 1,671 and 2,350 minutes.
    assert '[30] hours of sawing time": +15.6, for limits from 27.857143 (195/7) to 39.1' in words
    assert '[5] benches are on order": 11 more than needed' in words


def test_whole_amounts_get_only_labelled_prices():
    explanation = prosolve.solve("max 5x + 4y s.t. 6x + 4y <= 25, x <= 3; x, y integer").explain()
    assert explanation.from_relaxation
    assert "for the relaxation" in str(explanation)
    assert "Dual of the relaxation" in str(explanation)


@pytest.mark.parametrize(
    ("algebra", "is_unique"),
    [
        ("max x + y s.t. x + y <= 4", False),
        ("max x + y s.t. x + y <= 4, x <= 2, y <= 2", True),
        ("min x s.t. x >= 1, y >= 2; x, y >= 0", False),
        ("max 2x + 2y s.t. x + y <= 4.5; x, y integer", False),
        ("max x + y s.t. x + y <= 4, 2x >= 3, 2x <= 5; x, y integer", True),
    ],
)
def test_other_optima(algebra, is_unique):
    result = prosolve.solve(algebra)
    explanation = result.explain()
    assert explanation.is_unique is is_unique
    if not is_unique:
        assert explanation.other_optimum != result.values
        reached = total(result.program.objective.terms, explanation.other_optimum)
        assert reached == pytest.approx(result.objective)


def test_a_conflict_is_a_smallest_one():
    for result in with_status("infeasible"):
        program, rows = result.program, result.explain().conflict
        assert prosolve.solve(replace(program, constraints=rows)).status == "infeasible"
        for fewer in itertools.combinations(program.constraints, len(rows) - 1):
            assert prosolve.solve(replace(program, constraints=fewer)).status != "infeasible"


def test_a_conflict_is_quoted_from_the_text(workshop):
    words = str(prosolve.solve(workshop.replace("At least 5", "At least 19")).explain())
    assert "7 benches <= 130" in words
    assert '"At least 19 benches are on order."' in words
    assert "1800" not in words


def test_an_endless_step_improves_and_breaks_no_limit():
    for result in with_status("unbounded"):
        step = dict.fromkeys("xyzw", 0) | result.explain().endless_step
        goal = result.program.objective
        assert total(goal.terms, step) * (1 if goal.direction == "maximize" else -1) > 0
        for row in result.program.constraints:
            change = total(row.terms, step)
            assert change <= 1e-7 or row.operator == ">="
            assert change >= -1e-7 or row.operator.startswith("<")


def test_worked_steps_agree_with_highs():
    for result in RESULTS:
        steps = result.steps()
        str(steps), json.dumps(steps.to_json())
        assert steps.simplex.status == result.status
        if result.status == "optimal":
            assert steps.simplex.objective == pytest.approx(result.objective)
            best = max if result.program.objective.direction == "maximize" else min
            assert not steps.corners or steps.simplex.objective == best(
                c.objective for c in steps.corners
            )


def test_the_corner_table_is_exact():
    steps = prosolve.solve("max x + y s.t. 3x + y <= 10, x + 4y <= 12").steps()
    points = [tuple(map(str, corner.point)) for corner in steps.corners]
    assert points == [("0", "0"), ("10/3", "0"), ("28/11", "26/11"), ("0", "3")]
    assert "the optimum is 54/11" in str(steps)


def test_the_simplex_method_does_not_cycle():
    algebra = (
        "max 10a - 57b - 9c - 24d s.t. 0.5a - 5.5b - 2.5c + 9d <= 0, "
        "0.5a - 1.5b - 0.5c + d <= 0, a <= 1"
    )
    assert prosolve.solve(algebra).steps().simplex.objective == 1


@pytest.mark.parametrize(
    ("changes", "objective"),
    [
        (["80 -> 90"], 210),
        (["vases >= 2"], 182),
        (["sales: mugs <= 10"], 170),
        (["2 <= Mugs <= 10"], 170),
        (["maximize vases"], 24),
        (["mugs <= 30 -> mugs <= 20", "vases = 4"], 164),
        (["bowls >= 21"], None),
    ],
)
def test_what_if(changes, objective):
    found = prosolve.solve(POTTERY).what_if(*changes)
    assert (found.before.objective, found.after.objective) == (190, objective)
    assert "  now  " in str(found)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("2 -> 3", "stands 3 times"),
        ("8 vases -> 3", "stands 0 times"),
        ("cups <= 3", "cups"),
        ("mugs * bowls <= 3", "linear"),
        ("more clay", "adds no constraint"),
    ],
)
def test_a_change_that_cannot_be_made(change, message):
    with pytest.raises(prosolve.InputError, match=message):
        prosolve.solve(POTTERY).what_if(change)


def test_a_number_changes_in_its_own_unit(workshop):
    after = prosolve.solve(workshop).what_if("30 hours -> 28 hours").after
    assert after.program.constraints[0].limit.value == 28 * 60


MINE = "min -4z - 10x - 16y s.t. 2 <= y; 30 >= x; x + 2y + 1.5z <= 40; x, y, z >= 0"


def test_a_model_is_the_same_under_other_names_order_and_scale():
    check = prosolve.solve(POTTERY).check(MINE)
    assert (check.names, check.differences) == ({"x": "mugs", "y": "bowls", "z": "vases"}, ())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2 <= y", "y <= 2", "Your y <= 2 compares the wrong way: it should be bowls >= 2"),
        ("<= 40", "<= 45", "has another limit"),
        ("x + 2y + 1.5z <= 40", "2x + 5y + 3z <= 80", "has other coefficients"),
        ("30 >= x; ", "", "You are missing mugs <= 30"),
        ("30 >= x", "30 >= x; z <= 7", "Your z <= 7 is not in the problem"),
        ("min", "max", "The objective should be"),
        ("z >= 0", "z >= 0; y integer", "y should be continuous"),
    ],
)
def test_a_check_names_what_differs(old, new, message):
    (difference,) = prosolve.solve(POTTERY).check(MINE.replace(old, new)).differences
    assert message in difference


def test_many_variables_are_matched_too():
    def algebra(names):
        rows = "\n".join(f"{name} <= {n + 3}" for name, n in sorted(names.items()))
        return f"maximize {' + '.join(sorted(names))}\nsubject to\n{rows}"

    result = prosolve.solve(algebra({f"x{n}": n for n in range(20)}))
    assert result.check(algebra({f"y{7 * n % 20}": n for n in range(20)})).differences == ()


def test_every_kind_of_program_can_be_explained():
    for seed in range(40):
        result = prosolve.solve(random_program(seed, kinds=tuple(Kind)))
        assert str(result.explain())
        assert result.check(str(result.program)).differences == ()


def test_the_command_adds_each_part(run, tmp_path):
    (tmp_path / "mine.txt").write_text(MINE)
    options = "--explain", "--steps", "--what-if", "80 -> 90", "--check", tmp_path / "mine.txt"
    (line,) = run("lp", "solve", "-", "--json", *options, stdin=POTTERY.encode()).lines
    assert line["explanation"]["sensitivity"]["limits"][0]["shadow_price"] == 2
    assert (line["what_if"]["objective"], line["check"]["differences"]) == (210, [])
    assert line["steps"]["tableaux"][-1]["rows"][-1][-1] == "190"
    report = run("lp", "solve", "-", *options, stdin=POTTERY.encode()).out
    assert all(title in report for title in ("Shadow", "Tableau 2", "What if", "says the same"))


def test_nothing_is_built_on_an_unsure_reading(run, tmp_path):
    options = "--explain", "--export", tmp_path / "model.lp"
    done = run("lp", "solve", "-", *options, stdin=b"max x * y s.t. x + y <= 4")
    assert (done.status, list(tmp_path.iterdir())) == (3, [])
    assert "model.lp: the result is 'unsure'" in done.err
