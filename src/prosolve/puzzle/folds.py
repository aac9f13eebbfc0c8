"""Splitting questions into folds that keep each group whole."""

import random
from collections.abc import Sequence

from prosolve.errors import InputError
from prosolve.puzzle.question import Question


def assign_folds(questions: Sequence[Question], count: int, seed: int = 0) -> list[int]:
    """Each question's fold."""
    groups = sorted({question.group for question in questions})
    if not 2 <= count <= len(groups):
        raise InputError(
            f"{len(groups)} groups of questions cannot make {count} folds: it takes 2 folds or "
            "more, and a group for each"
        )
    random.Random(seed).shuffle(groups)
    fold_of = {group: position % count for position, group in enumerate(groups)}
    return [fold_of[question.group] for question in questions]
