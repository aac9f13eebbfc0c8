"""Loading the sets to train on, without what would spoil a score or cannot be read whole."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from prosolve.errors import InputError
from prosolve.puzzle.formats import load_questions
from prosolve.puzzle.formats.brainteaser import WITH_TEST_QUESTIONS, file_holding
from prosolve.puzzle.overlap import overlapping, trigrams
from prosolve.puzzle.question import Question
from prosolve.training.runs import source_name

Sets = list[list[Question]]
"""The questions to learn, and then the sets that help."""


def load_sets(train: Sequence[Path], helping: Sequence[Path]) -> tuple[Sets, dict[str, Any]]:
    """The `train` files as one set and each helping file as its own, and each file's hash."""
    by_file, sources = [], {}
    for path in (*train, *helping):
        if path.stem in WITH_TEST_QUESTIONS:
            raise InputError(f"{path} holds BRAINTEASER's test questions: use SP_train or WP_train")
        by_file.append(load_questions(path))
        name = source_name(path)
        name += f" ({len(by_file)})" if name in sources else ""
        digest = hashlib.sha256(file_holding(path).read_bytes()).hexdigest()
        sources[name] = {"sha256": digest, "problems": len(by_file[-1])}
    joined = [question for questions in by_file[: len(train)] for question in questions]
    return [joined, *by_file[len(train) :]], sources


def without_overlap(sets: Sets, scored: Sequence[Question]) -> tuple[Sets, int]:
    """Also says how many questions were dropped."""
    repeats = [overlapping(map(trigrams, own), scored)[0] for own in sets]
    kept = [
        [question for at, question in enumerate(own) if at not in dropped]
        for own, dropped in zip(sets, repeats, strict=True)
    ]
    return kept, sum(map(len, repeats))


def without_overlong(sets: Sets, check: Callable[[Question], None]) -> tuple[Sets, int]:
    """A helping set can spare a question that is too long for the model. The first set cannot."""
    kept: Sets = [[] for _ in sets]
    for number, own in enumerate(sets):
        for question in own:
            try:
                check(question)
                kept[number].append(question)
            except InputError as error:
                if number == 0:
                    raise InputError(f"question {question.id}: {error}") from None
    return kept, sum(map(len, sets)) - sum(map(len, kept))
