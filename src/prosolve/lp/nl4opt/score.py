"""NL4Opt's declaration accuracy."""

from collections.abc import Iterable

from prosolve.lp.nl4opt.records import Formulation


def declaration_errors(predicted: Formulation, gold: Formulation) -> int:
    """False positives plus false negatives."""
    rows, gold_rows = set(map(_key, predicted.constraints)), set(map(_key, gold.constraints))
    wrong = (_key(predicted.objective) != _key(gold.objective)) + len(rows - gold_rows)
    missing = max(0, len(gold.constraints) - len(rows))
    return min(wrong, 1 + len(gold.constraints)) + missing


def declaration_accuracy(pairs: Iterable[tuple[Formulation, Formulation]]) -> float:
    """The score of (predicted, gold) pairs."""
    errors = declarations = 0
    for predicted, gold in pairs:
        errors += declaration_errors(predicted, gold)
        declarations += 1 + len(gold.constraints)
    return 1 - errors / declarations


def _key(row: list[float]) -> tuple[float, ...]:
    return tuple(round(entry, 9) for entry in row)
