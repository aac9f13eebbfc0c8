"""Weighing a reading against its nearest neighbours, by what comes of each.

The network never solves anything, so the solver and the audit are fresh evidence: a misreading is
infeasible or unbounded far more often than a real problem is. And a choice that the network is torn
over matters little if both ways give the same answer.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from prosolve.errors import InputError
from prosolve.lp.graph.structure import Graph
from prosolve.lp.readers.pointer.choices import Choice, Forced, confidence
from prosolve.lp.readers.pointer.search import Decode
from prosolve.lp.reading import Reading
from prosolve.lp.solver import Solution, Status, solve_program

# How much less likely a reading is for each of these.
_NO_OPTIMUM = 0.1
_DOUBT = 0.1
_UNTRIED = 0.5

# How far the search goes.
_SURE = 0.9
_MOST_TRIED = 4
_ROUNDS = 2
_SECONDS = 0.5
_MOST_CHOICES = 150  # Past this, each neighbour costs about as much as the encoder.


@dataclass(frozen=True, slots=True)
class _Candidate:
    forced: Forced
    graph: Graph
    choices: list[Choice]
    reading: Reading
    solution: Solution

    @property
    def plausibility(self) -> float:
        has_none = self.solution.status in (Status.INFEASIBLE, Status.UNBOUNDED)
        return _NO_OPTIMUM**has_none * _DOUBT ** min(len(self.reading.doubts), 3)

    @property
    def weight(self) -> float:
        return confidence(self.choices) * self.plausibility


_Neighbour = tuple[Choice, float, _Candidate]
"""The choice that was changed, the network's chance for the change, and what came of it."""


def weigh(decode: Decode, check: Callable[[Graph], Reading]) -> tuple[Graph, Reading, list[Choice]]:
    """The best reading, and its choices with their chances of not spoiling the answer."""

    def candidate(forced: Forced) -> _Candidate:
        graph, choices = decode(forced)
        reading = check(graph)
        assert reading.program
        solution = solve_program(reading.program, _SECONDS)
        return _Candidate(forced, graph, choices, replace(reading, solution=solution), solution)

    best = candidate({})
    for rounds_left in reversed(range(_ROUNDS)):
        neighbours = list(_neighbours(best, candidate))
        better = max((own for *_, own in neighbours), key=lambda own: own.weight, default=best)
        if not rounds_left or better.weight <= best.weight:
            break
        best = better
    return best.graph, best.reading, [_reweighed(c, best, neighbours) for c in best.choices]


def _neighbours(
    best: _Candidate, candidate: Callable[[Forced], _Candidate]
) -> Iterator[_Neighbour]:
    if len(best.choices) > _MOST_CHOICES or best.solution.status is Status.LIMIT:
        return
    changes = [
        (choice, chance, option)
        for choice in best.choices
        for option, chance in choice.others
        if chance > (1 - _SURE) * choice.probability * best.plausibility
    ]
    changes.sort(key=lambda change: change[0].probability / change[1])
    for choice, chance, option in changes[:_MOST_TRIED]:
        with suppress(InputError):  # Its numbers are out of the solver's range.
            other = candidate({**best.forced, choice.key: option})
            if other.solution.status is Status.LIMIT:
                return
            yield choice, chance, other


def _reweighed(choice: Choice, best: _Candidate, neighbours: list[_Neighbour]) -> Choice:
    agreeing = total = choice.probability * best.plausibility
    untried = 1 - choice.probability
    for changed, chance, other in neighbours:
        if changed is choice:
            untried -= chance
            total += chance * other.plausibility
            agreeing += chance * other.plausibility * best.solution.agrees_with(other.solution)
    return replace(choice, probability=agreeing / (total + max(untried, 1e-12) * _UNTRIED))
