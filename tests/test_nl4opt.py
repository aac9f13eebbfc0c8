import pytest

import prosolve
from prosolve.lp.nl4opt.convention import as_formulation
from prosolve.lp.nl4opt.records import Formulation, gold_formulation, parse_record
from prosolve.lp.nl4opt.score import declaration_accuracy
from prosolve.training.lp.conversion import convert_record

GOLD = Formulation([9, 5], [[5, 2, 200], [-0.8, 0.2, 0], [1, -1, 0]])


def test_labels_become_canonical_rows(record):
    assert gold_formulation(parse_record(record)) == GOLD


def test_a_share_without_its_percent_sign_is_still_a_share(record):
    record["nursery"]["const_declarations"][1]["limit"] = "20"
    assert gold_formulation(parse_record(record)) == GOLD


@pytest.mark.parametrize(
    ("objective", "rows", "accuracy"),
    [
        ([9, 5], GOLD.constraints[::-1], 1),
        ([9, 5], GOLD.constraints * 2, 1),
        ([5, 9], GOLD.constraints, 0.75),
        ([9, 5], GOLD.constraints[:2], 0.75),
        ([9, 5], [*GOLD.constraints[:2], [1, 1, 1]], 0.75),
        ([9, 5], [[n, 0, 0] for n in range(9)], 0),
    ],
)
def test_score(objective, rows, accuracy):
    assert declaration_accuracy([(Formulation(objective, rows), GOLD)]) == accuracy


def test_conversion_tells_equal_numbers_apart(record):
    parsed = parse_record(record)
    graph = convert_record(parsed).graph
    assert declaration_accuracy([(as_formulation(parsed, graph), GOLD)]) == 1
    assert {parsed.text[key.start - 1] for key in graph.objective.members} == {"$"}


def test_formulate_never_reads_the_labels(record):
    record["nursery"] |= {"obj_declaration": "junk", "const_declarations": 7}
    assert declaration_accuracy([(prosolve.formulate(record), GOLD)]) == 1
