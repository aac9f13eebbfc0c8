"""BRAINTEASER's measures, each with its confidence interval and the options-only baseline."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from prosolve.puzzle.question import Question, is_none_of_above

Picks = Sequence[int | None]
"""The option chosen for each question, or None where there was no answer."""
_Marked = list[tuple[Question, bool]]

_Z = 1.96
_GROUP_MEASURES = {"ori_sem": ("ori", "sem"), "ori_sem_con": ("ori", "sem", "con")}


def score(
    questions: Sequence[Question], runs: Sequence[Picks], options_only: Picks | None
) -> dict[str, Any]:
    """`runs` holds the picks of one model, or of several seeds, whose scores are averaged."""
    tallies = _tallies(questions, runs)
    shares = {measure: _share(groups) for measure, groups in tallies.items()}
    baseline = _tallies(questions, [options_only]) if options_only else {}
    groups = [group for run in runs for group in _by_group(questions, run).values()]
    return {
        "questions": len(questions),
        "groups": len(groups) // len(runs),
        **shares,
        "false_answers": _per_run(sum(not right for g in groups for _, right in g), len(runs)),
        "false_groups": _per_run(sum(not all(r for _, r in g) for g in groups), len(runs)),
        "intervals": {measure: _interval(groups) for measure, groups in tallies.items()},
        "options_only": {measure: _share(groups) for measure, groups in baseline.items()},
    }


def _per_run(count: int, runs: int) -> float:
    return count if runs == 1 else count / runs


def _by_group(questions: Sequence[Question], picks: Picks) -> dict[str, _Marked]:
    groups = defaultdict(list)
    for question, pick in zip(questions, picks, strict=True):
        groups[question.group].append((question, question.is_right(pick)))
    return groups


def _outcomes(group: _Marked) -> Iterator[tuple[str, bool]]:
    for question, right in group:
        yield "overall", right
        if question.variant:
            yield question.variant, right
        if question.answer is not None and is_none_of_above(question.choices[question.answer]):
            yield "none_of_above", right
    for measure, variants in _GROUP_MEASURES.items():
        if {question.variant for question, _ in group} >= set(variants):
            yield measure, all(right for question, right in group if question.variant in variants)


def _tallies(
    questions: Sequence[Question], runs: Sequence[Picks]
) -> dict[str, list[tuple[float, float]]]:
    """For each measure, how many each group got right, and out of how many, in a mean run."""
    measures = ("overall", "ori", "sem", "con", *_GROUP_MEASURES, "none_of_above")
    outcomes: dict[str, dict[str, list[bool]]] = {name: defaultdict(list) for name in measures}
    for run in runs:
        for name, group in _by_group(questions, run).items():
            for measure, right in _outcomes(group):
                outcomes[measure][name].append(right)
    return {
        measure: [(sum(own) / len(runs), len(own) / len(runs)) for own in groups.values()]
        for measure, groups in outcomes.items()
        if groups
    }


def _share(groups: list[tuple[float, float]]) -> float:
    return math.fsum(right for right, _ in groups) / math.fsum(count for _, count in groups)


def _interval(groups: list[tuple[float, float]]) -> list[float]:
    """Wilson's 95% interval, for as many independent questions as the groups are worth."""
    share, total = _share(groups), sum(count for _, count in groups)
    size = float(len(groups))
    if size > 1 and 0 < share < 1:
        spread = statistics.variance(right - share * count for right, count in groups)
        if spread:
            size = min(total, share * (1 - share) * total**2 / (len(groups) * spread))
    centre = share + _Z**2 / (2 * size)
    margin = _Z * math.sqrt(share * (1 - share) / size + _Z**2 / (4 * size**2))
    return [min(1.0, max(0.0, (centre + side * margin) / (1 + _Z**2 / size))) for side in (-1, 1)]
