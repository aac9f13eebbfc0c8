"""Balanced batches from several sets. A step depends only on the seed, so runs can resume."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import torch
from torch.utils.data import Dataset

from prosolve.errors import InputError
from prosolve.puzzle.question import Question
from prosolve.training.puzzle.model import Batch, ChoiceModel
from prosolve.training.puzzle.settings import Settings
from prosolve.training.trainer import process_count

_PART_ON_CPU, _PART_ON_GPU = 8, 32


class Batches(Dataset[dict[str, Batch]]):
    """Each step is cut into parts of like length, since padding costs as much as text does."""

    def __init__(
        self, model: ChoiceModel, sets: Sequence[Sequence[Question]], settings: Settings
    ) -> None:
        self.model, self.sets = model, sets
        self.size, self.seed = settings.batch_size, settings.seed
        steps = math.ceil(settings.epochs * sum(map(len, sets)) / self.size)
        self.steps = min(steps, settings.max_steps or steps)
        self.most_options = max(len(question.choices) for question in sets[0])
        part = _PART_ON_GPU if torch.cuda.is_available() else _PART_ON_CPU
        processes = process_count()
        if self.size < processes:
            raise InputError(f"a batch of {self.size} cannot be shared by {processes} processes")
        each = math.ceil(self.size / processes / part) if model.is_fine_tuned else 1
        self.parts = processes * each

    def __len__(self) -> int:
        return self.steps * self.parts

    def __getitem__(self, number: int) -> dict[str, Batch]:
        step, part = divmod(number, self.parts)
        ordered = sorted(self.questions(step), key=lambda q: len(q.text) + max(map(len, q.choices)))
        questions = ordered[part * self.size // self.parts : (part + 1) * self.size // self.parts]
        weight = torch.tensor(self.parts / self.size)  # The trainer takes the mean of the parts.
        return {"batch": self.model.training_batch(questions) | {"weight": weight}}

    def questions(self, step: int) -> list[Question]:
        """The sets take turns, so a small one comes round more often than a large one."""
        rng, chosen = random.Random(f"{self.seed} step {step}"), []
        for number in range(step * self.size, (step + 1) * self.size):
            turn, source = divmod(number, len(self.sets))
            epoch, position = divmod(turn, len(self.sets[source]))
            order = _order(len(self.sets[source]), f"{self.seed} set {source} epoch {epoch}")
            chosen.append(self._evened(self.sets[source][order[position]], rng))
        return chosen

    def _evened(self, question: Question, rng: random.Random) -> Question:
        """With no more options than the first set has: wrong ones are dropped at random."""
        kept = list(range(len(question.choices)))
        while len(kept) > self.most_options:
            kept.remove(rng.choice([at for at in kept if at != question.answer]))
        if self.model.shuffles_options:
            rng.shuffle(kept)
        answer = None if question.answer is None else kept.index(question.answer)
        return replace(question, choices=tuple(question.choices[at] for at in kept), answer=answer)


@lru_cache(maxsize=32)
def _order(count: int, seed: str) -> list[int]:
    return random.Random(seed).sample(range(count), count)
