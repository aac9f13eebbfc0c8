"""Choose which family of problem a seed gives."""

from random import Random

from prosolve.training.lp.generator.amounts import amounts_problem
from prosolve.training.lp.generator.pairs import assignment_problem, transport_problem
from prosolve.training.lp.generator.selection import selection_problem


def generate(seed: int) -> str:
    """Return one problem in the marks format. The same seed always gives the same text."""
    rng = Random(seed)
    family = rng.choices(
        (amounts_problem, transport_problem, assignment_problem, selection_problem),
        weights=(89, 4, 3, 4),
    )[0]
    return family(rng)
