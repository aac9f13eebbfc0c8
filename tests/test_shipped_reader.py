import re

import numpy as np
import pytest

import prosolve
from prosolve.lp.api import load_reader
from prosolve.lp.readers.pointer.tokens import WINDOW, tokenize


def test_the_berry_picker(root):
    result = prosolve.solve((root / "examples" / "berry-picker.txt").read_text())
    assert result.objective == pytest.approx(600 / 11)
    assert "(600/11)" in str(result)


def test_the_readme_shows_the_real_output(root, run, workshop):
    readme = (root / "README.md").read_text()
    assert workshop in readme
    shown = re.search(r"```text\n(Maximum.*?)```", readme, re.DOTALL)[1].removesuffix("...\n")
    assert run("lp", "solve", root / "examples" / "workshop.txt").out.startswith(shown)


def test_every_number_has_its_source(workshop):
    result = prosolve.solve(workshop)
    assert (result.objective, result.values) == (962, {"stools": 9, "benches": 16})
    sawing = result.program.constraints[0]
    assert (sawing.limit.value, sawing.limit.working) == (1800, "30 * 60")
    numbers = (*sawing.terms.values(), sawing.limit)
    assert [span.of(workshop) for n in numbers for span in n.spans] == ["40", "90", "30"]


def test_the_printed_algebra_solves_to_the_same(workshop):
    result = prosolve.solve(workshop)
    again = prosolve.solve(str(result.program))
    assert (again.program, again.objective) == (result.program, result.objective)


def test_the_user_overrides_whole_amounts(workshop):
    workshop = workshop.replace("130", "131")
    result = prosolve.solve(workshop, integer=False)
    assert result.objective > prosolve.solve(workshop).objective
    assert "With whole amounts (--integer)" in str(result)


def test_a_table_from_a_file(root):
    question = (root / "examples" / "feed.txt").read_text()
    typed = (
        "min .3h + .35t + .55a s.t. 80h + 120t + 180a >= 900; 320h + 100t + 260a >= 2400; t <= 4"
    )
    result = prosolve.solve(question, table=root / "examples" / "feed.csv", best_guess=True)
    assert result.objective == pytest.approx(prosolve.solve(typed).objective)


def test_infeasible_and_unbounded_problems_are_reported(workshop):
    assert prosolve.solve(workshop.replace("At least 5", "At least 50")).status == "infeasible"
    unbounded = (
        "A firm makes pens and pencils. The profit is $3 per pen and $2 per pencil. It must make "
        "at least 10 pens and at least 20 pencils. How many of each should it make to maximize "
        "profit?"
    )
    assert prosolve.solve(unbounded).status == "unbounded"


@pytest.mark.parametrize(
    "text",
    [
        "Hello, how are you today?",
        "Tom has 5 apples and buys 3 pears. How many fruits does he have?",
        "An open box is folded from a 30 cm square of card. Which height gives the largest volume?",
        "A firm makes pens and pencils, using the hours in the table below. Maximize its profit.",
        "A firm makes pens and pencils. A pen takes 2 minutes and a pencil 1 minute, and there are "
        "600 minutes. A pen earns $3. How many of each should it make to maximize profit?",
    ],
)
def test_other_texts_get_no_answer(text):
    result = prosolve.solve(text)
    assert (result.status, result.objective, result.values) == ("unsure", None, {})
    assert result.doubts


def test_a_limit_that_cannot_be_used_makes_the_reading_unsure(workshop):
    text = workshop.replace("The profit", "At most 12 litres of varnish can be used. The profit")
    assert prosolve.solve(text).status == "unsure"
    guess = prosolve.solve(text, best_guess=True)
    assert guess.status != "unsure"
    assert guess.doubts


@pytest.mark.parametrize("words", [1, 509, 510, 511, 900, 2500])
def test_windows_keep_every_token_once(words):
    tokens = tokenize(load_reader(None).model.tokenizer, "word " * words)
    windows = tokens.windows()
    kept = np.concatenate([positions[part] for positions, part in windows])
    assert kept.tolist() == list(range(words + 2))
    assert max(len(positions) for positions, _ in windows) <= WINDOW


def test_a_problem_after_a_long_preamble_is_still_read(workshop):
    preamble = "The town lies by a river, and its people are proud of their old market. " * 40
    assert prosolve.solve(preamble + workshop, best_guess=True).objective == 962
