import random
import re

import pytest

from prosolve import InputError
from prosolve.lp.algebra import format_constraint, format_objective
from prosolve.lp.graph.builder import build_program
from prosolve.lp.graph.checks import check_graph
from prosolve.training.lp.augmenting import augment
from prosolve.training.lp.checking import check_files, near_duplicates
from prosolve.training.lp.marks import parse_problems, read_problems

ITEMS = "[desks|a] [beds|b] "
COUNT = " [most|max all]"


def example(marked, fields=""):
    return parse_problems(f"=== domain: test; {fields}\n{marked}")[0]


def program(marked):
    problem = example(marked)
    return build_program(problem.text, problem.graph)


@pytest.mark.parametrize(
    ("marked", "rows"),
    [
        ("[3|w: a] x [4|w: b] y [40|w <= #]", ["3 desks + 4 beds <= 40"]),
        ("[25%|a >= # all]", ["0.75 desks - 0.25 beds >= 0"]),
        ("[twice|a = # b]", ["desks - 2 beds = 0"]),
        ("[more|a > b]", ["desks - beds > 0"]),
        ("[20|a >= b + #]", ["desks - beds >= 20"]),
        ("[5|a - b within #]", ["desks - beds <= 5", "desks - beds >= -5"]),
        ("[6|each(a b) >= #]", ["desks >= 6", "beds >= 6"]),
        ("[2|p: a] x [3|q: b] y [9|each(p q) <= #]", ["2 desks <= 9", "3 beds <= 9"]),
        ("[not both|a + b <= 1]", ["desks + beds <= 1"]),
        ("[4|/t: a] x [5|/t: b] y [8|t <= #]", ["0.25 desks + 0.2 beds <= 8"]),
        ("[30|t: a] minutes [2|t: b] hours. [5|t <= #] hours", ["30 desks + 120 beds <= 300"]),
        ("[40|p: a] cents $[2|p: b]. $[9|p <= #]", ["40 desks + 200 beds <= 900"]),
        ("Oil (ml) [9|o: a] x [6|o: b] y [2|o <= #] litres", ["9 desks + 6 beds <= 2000"]),
        ("At least [-5|a - b >= #]", ["desks - beds >= -5"]),
        ("$3 a kg. [2|all <= #] tonnes", ["desks + beds <= 2000"]),
        ("Per ounce. [2|all = #] pounds", ["desks + beds = 32"]),
    ],
)
def test_statements(marked, rows):
    assert list(map(format_constraint, program(ITEMS + marked + COUNT).constraints)) == rows


def test_derived_profit_keeps_its_working():
    objective = program(
        ITEMS + "$[50|price: a] or $[80|price: b]. [30|work: a] minutes or [2|work: b] hours at "
        "$[12|wage: work] per hour, and $[100|rent:] rent. [most|max price - wage - rent]"
    ).objective
    assert format_objective(objective) == "maximize 44 desks + 56 beds - 100"
    assert objective.terms["beds"].working == "80 - 2 * 12"
    assert len(objective.terms["beds"].spans) == 3


def test_two_indices_give_a_variable_for_each_pair():
    pairs = program(
        "[Ann|a] [Bob|b] [wash|A] [dry|B] [3|t: aA] x [4|t: aB] x [5|t: bA] x [7|t: bB] "
        "[one|each(A B) = #] x [9|a <= #] [least|min t]"
    )
    assert list(map(format_constraint, pairs.constraints)) == [
        "ann_wash + bob_wash = 1",
        "ann_dry + bob_dry = 1",
        "ann_wash + ann_dry <= 9",
    ]


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        (ITEMS + "[3|w: a]" + COUNT, "no statement uses"),
        (ITEMS + "[many|a <= #]" + COUNT, "one number"),
        (ITEMS + "[3|z <= #]" + COUNT, "not a marked item"),
        (ITEMS + "[3|a <= #]", "0 objectives"),
        (ITEMS + "[3|w: w] [4|w <= #]" + COUNT, "defined by itself"),
        (ITEMS + "[3|a <= # and" + COUNT, "not closed"),
    ],
)
def test_faults_name_their_line_and_cause(marked, cause):
    with pytest.raises(InputError, match=f"line 1: .*{cause}"):
        example(marked)


@pytest.mark.parametrize(
    ("marked", "doubt"),
    [
        ("$[5|p: a] x [9|all <= #] [most|max p]", 'no number for "beds"'),
        ("[3|t: all] hours. [5|t <= #] days" + COUNT, "hours or in days"),
        ("| Sew min |\n| [3|t: all] |\n[5|t <= #] hours" + COUNT, "hours or in minutes"),
        ("[9|t: all] minutes. Wage $[14|w: t]. [7|w <= #]" + COUNT, 'write "per hour"'),
        ("[500|a <= #] kg. [2|all <= #] tonnes" + COUNT, "kilograms or in tonnes"),
        ("From [3|a >= #] to [8|b <= #]" + COUNT, "different things"),
        ("Each gives [9|y: all] kg. $[2|p: all] per kg. [70|y <= #] [most|max p]", "of the yield"),
        ("In millions: [3|w: all] x [16 million|w <= #]" + COUNT, "may or may not apply"),
        ("Return (%) [3|r: a] x [4|r: b] x [9|all <= #] [most|max r]", "percentages"),
    ],
)
def test_ambiguous_or_incomplete_readings_are_doubted(marked, doubt):
    problem = example(ITEMS + marked)
    assert any(doubt in found.message for found in check_graph(problem.text, problem.graph))


def test_the_example_in_the_manual(root):
    source = re.search(r"```text\n(.*?)```", (root / "docs" / "marks.md").read_text(), re.DOTALL)
    (problem,) = parse_problems(source[1])
    first = build_program(problem.text, problem.graph).constraints[0]
    assert format_constraint(first) == "300 pillar_candles + 20 tea_lights <= 9000"


def test_copies_with_other_numbers_and_nouns_are_near_duplicates():
    shape = (
        "A shop makes [{0}|a] and [{1}|b]. Each uses [{3}|w: all] sheets of {2}, and there are "
        "[{4}|w <= #] sheets of {2} left for this week. How can it make the [most|max all]?"
    )
    examples = {
        "first": example(shape.format("desks", "beds", "plywood", 3, 40)),
        "other": example(ITEMS + "Nobody can store over [9|all <= #] pieces, so fill it" + COUNT),
        "copy": example(shape.format("paper kites", "masks", "card", "seven", "1,200")),
    }
    assert list(near_duplicates(examples)) == [("first", "copy")]


def test_the_corpus_is_sound_varied_and_split_by_domain_and_brief(root):
    examples, faults = check_files([root / "corpus"])
    assert faults == []
    train = [e for place, e in examples.items() if place.startswith(str(root / "corpus" / "train"))]
    held = [
        e for place, e in examples.items() if not place.startswith(str(root / "corpus" / "train"))
    ]
    assert len(train) >= 2500
    assert len({e.domain for e in train}) >= 100
    for field in ("domain", "brief"):
        assert not {getattr(e, field) for e in train} & {getattr(e, field) for e in held}


def test_augmenting_keeps_the_structure(root):
    def structure(problem):
        rows = build_program(problem.text, problem.graph).constraints
        return [row.operator for row in rows], [
            len(i.mentions) for i in problem.graph.items.values()
        ]

    rng = random.Random(0)
    originals = [e for e in read_problems(root / "corpus" / "train" / "making-01.txt") if e.graph]
    changed = [augment(original, rng) for original in originals]
    assert list(map(structure, changed)) == list(map(structure, originals))
    assert sum(a.text != b.text for a, b in zip(changed, originals, strict=True)) > len(changed) / 2
