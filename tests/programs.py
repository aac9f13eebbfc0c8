"""Programs for tests: a fixed one, and seeded random ones."""

import random
from fractions import Fraction

from prosolve.lp.number import Number
from prosolve.lp.program import Constraint, Kind, Objective, Program, Variable

POTTERY = """\
maximize 5 mugs + 8 bowls + 2 vases
subject to
  clay: 2 mugs + 4 bowls + 3 vases <= 80
  sales: mugs <= 30
  order: bowls >= 2
"""


def random_program(seed, width=None, kinds=(Kind.CONTINUOUS,)):
    """Small numbers, so that ties, empty regions and endless ones all turn up."""
    rng = random.Random(seed)
    names = list("xyzw")[: width or rng.randint(1, 4)]

    def number(low, high):
        return Number(Fraction(rng.randint(low, high), rng.choice((1, 1, 1, 2, 3))))

    def terms():
        drawn = {name: number(-2, 6) for name in names}
        return {name: n for name, n in drawn.items() if n.value} or {"x": Number(Fraction(1))}

    def variable(name):
        kind = rng.choice(kinds)
        return Variable(name, kind, free=kind is not Kind.BINARY and rng.random() < 0.1)

    operators = ["<="] * 6 + [">="] * 3 + ["=", "<"]
    return Program(
        tuple(map(variable, names)),
        Objective(rng.choice(("maximize", "minimize")), terms(), number(0, seed % 2 * 5)),
        tuple(
            Constraint(f"c{n}", terms(), rng.choice(operators), number(-2, 30))
            for n in range(1, rng.randint(2, 6))
        ),
    )
