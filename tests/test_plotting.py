from dataclasses import replace
from xml.etree import ElementTree

import pytest
from programs import POTTERY, random_program

import prosolve
from prosolve.lp.number import ONE
from prosolve.lp.plotting.region import region_of
from prosolve.lp.program import Constraint, Kind, Objective, Program, Variable


def region(algebra):
    return region_of(prosolve.solve(algebra))


def test_a_bounded_region_with_its_whole_points():
    found = region("max x + y s.t. x + 2y <= 4; x, y integer")
    assert found.outline == found.corners == [(0, 0), (4, 0), (0, 2)]
    assert (len(found.whole_points), found.is_cut_off) == (9, False)
    assert all(x + y == 4 for x, y in found.best_line)


def test_an_endless_region_runs_to_the_edge():
    found = region("min x + y s.t. x + 2y >= 4")
    assert found.is_cut_off
    assert (found.window[0][1], found.window[1][1]) in found.outline


def test_an_empty_region_still_shows_its_lines():
    found = region("max x + y s.t. x + y <= 2, x + y >= 5")
    assert found.outline == []
    assert all(len(line.ends) == 2 and len(line.allowed) > 2 for line in found.lines)


def test_a_speck_far_from_the_origin_fills_the_window():
    found = region("max x + y s.t. 1000 <= x <= 1001, 2000 <= y <= 2002")
    assert [float(high - low) for low, high in found.window] == pytest.approx([5 / 3, 10 / 3])


def test_the_optimum_is_always_in_view():
    for seed in range(60):
        result = prosolve.solve(random_program(seed, 2, tuple(Kind)))
        window = region_of(result).window
        assert all(low < high for low, high in window)
        assert all(
            low <= at <= high
            for (low, high), at in zip(window, result.values.values(), strict=False)
        )


@pytest.mark.parametrize("algebra", [POTTERY, "max x - y s.t. x + y = 3", "max x + y s.t. x >= y"])
def test_the_command_saves_both_formats(algebra, run, tmp_path):
    options = "--plot", tmp_path / "a.svg", "--plot", tmp_path / "a.png"
    assert run("lp", "solve", "-", *options, stdin=algebra.encode()).status == 0
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_names_stay_text_in_a_picture_and_a_notebook(tmp_path):
    terms = {"$\\frac{$": ONE, "--><script>": ONE}
    row = Constraint("_$\\frac{$", terms, "<=", ONE)
    result = prosolve.solve(
        Program(tuple(map(Variable, terms)), Objective("maximize", terms), (row,))
    )
    result.plot(tmp_path / "a.svg")
    assert not any("script" in node.tag for node in ElementTree.parse(tmp_path / "a.svg").iter())
    shown = result._repr_html_()
    assert "<img" in shown
    assert "<script>" not in shown
    assert "<img" not in replace(result, status=prosolve.Status.UNSURE)._repr_html_()
