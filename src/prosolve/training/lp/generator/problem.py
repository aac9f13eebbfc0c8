"""Choose which family of problem a seed gives."""

from random import Random

from prosolve.training.lp.generator.amounts import amounts_problem
from prosolve.training.lp.generator.pairs import assignment_problem, transport_problem
from prosolve.training.lp.generator.routing import blends_problem, machines_problem
from prosolve.training.lp.generator.selection import selection_problem

_PERCENTAGES = {
    amounts_problem: 87,
    transport_problem: 4,
    assignment_problem: 3,
    selection_problem: 4,
    machines_problem: 1,
    blends_problem: 1,
}


def generate(seed: int) -> str:
    """Return one problem in the marks format. The same seed always gives the same text."""
    rng = Random(seed)
    [family] = rng.choices(list(_PERCENTAGES), list(_PERCENTAGES.values()))
    return family(rng)
