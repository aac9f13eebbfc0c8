"""The generator's problems are repeatable, well marked, short and solvable."""

import os
import re
import subprocess
import sys
from random import Random
from statistics import mean

import pytest

from prosolve.lp.graph.builder import build_program
from prosolve.lp.solver import Status, solve_program
from prosolve.training.lp.example import Example
from prosolve.training.lp.generator import generate
from prosolve.training.lp.generator.english import capitalise, fix_articles
from prosolve.training.lp.generator.grammar import Grammar
from prosolve.training.lp.marks import parse_problems


@pytest.fixture(scope="module")
def examples() -> list[Example]:
    return parse_problems("\n".join(generate(seed) for seed in range(500)))


def test_every_problem_parses_and_is_different(examples: list[Example]) -> None:
    assert len({example.text for example in examples}) == 500


def test_no_grammar_syntax_reaches_the_text(examples: list[Example]) -> None:
    for example in examples:
        assert not re.search(r"[<>{}\[\]~^]|[a-z]\*|\.\.|,,", example.text), example.text


def test_problems_are_short(examples: list[Example]) -> None:
    assert mean(len(example.text.split()) for example in examples) < 130


def test_nearly_all_problems_have_an_optimum(examples: list[Example]) -> None:
    programs = [build_program(e.text, e.graph) for e in examples[:150] if e.graph]
    assert mean(solve_program(program).status is Status.OPTIMAL for program in programs) > 0.95


def test_a_seed_gives_the_same_text_under_any_hash_order() -> None:
    script = (
        "from prosolve.training.lp.generator import generate;"
        "print(ascii([generate(seed) for seed in range(100)]))"
    )
    for hash_seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        output = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
        assert output.strip() == ascii([generate(seed) for seed in range(100)])


def test_grammar_obeys_guards_and_marks_words() -> None:
    grammar = Grammar(
        "= top\n<who> need* <cap.@op>\n= cap.le\n?strict [under] 5\n!strict [at most] 5\n<absent>"
    )
    slots = {"who": "Ann", "op": "le", "label": "a <= b"}
    assert grammar.expand("top", Random(0), slots) == "Ann needs [at most|a <= b] 5"


def test_articles_and_capitals_see_through_marks() -> None:
    assert fix_articles(capitalise("a~ [oak desk|a], a~ unit")) == "An [oak desk|a], a unit"
    assert capitalise("[desks|a] sell") == "[Desks|a] sell"
    assert capitalise("[x|a] is small") == "[x|a] is small"
