"""Making texts to refuse out of sound ones, so that style alone cannot tell them apart."""

import random
import re
from collections.abc import Sequence

from prosolve.lp.text.layout import Sentences
from prosolve.training.lp.example import Example

_CHANCE = 0.007
_ANY_DIRECTION = re.compile(
    r"m(?:ax|in)imi|optim|best|cheap|goal|objective|possible|largest|greatest|highest|lowest|"
    r"fewest|smallest|the (?:most|least|m(?:ax|in)imum)",
    re.IGNORECASE,
)


def maybe_spoil(example: Example, others: Sequence[Example], rng: random.Random) -> Example:
    if example.graph is None:
        return example
    text, draw = example.text, rng.random()
    if draw < _CHANCE and (other := rng.choice(others)).graph:
        first, second = rng.choice((("", ""), ("1. ", "2. "), ("a) ", "b) "), ("Q4 ", "Q5 ")))
        gap = rng.choice((" ", "\n", "\n\n"))
        return Example(f"{first}{text}{gap}{second}{other.text}", None, "several")
    if draw > 1 - _CHANCE:
        question = Sentences(text).around(example.graph.objective.anchor)
        rest = text[: question.start] + text[question.end :].lstrip()
        if not _ANY_DIRECTION.search(rest):
            return Example(rest, None, "no-objective")
    return example
