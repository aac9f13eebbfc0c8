"""The ALF paper's encoders: a score for the question with each option in turn."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from transformers import AutoModelForMultipleChoice

from prosolve.puzzle.question import Question
from prosolve.training.puzzle.model import Batch, ChoiceModel, encoder_inputs, position_limit


class PairEncoder(ChoiceModel):
    def __init__(self, base: str) -> None:
        super().__init__(base)
        self.network = AutoModelForMultipleChoice.from_pretrained(base, dtype=torch.float32)
        self.max_tokens = position_limit(self.network)

    def collate(self, questions: Sequence[Question]) -> Batch:
        texts = [question.text for question in questions for _ in question.choices]
        return self.tokens(texts, [choice for q in questions for choice in q.choices])

    def scores(self, batch: Batch) -> Tensor:
        as_one_question = {name: rows[None] for name, rows in encoder_inputs(batch).items()}
        scores: Tensor = self.network(**as_one_question).logits[0]
        return scores

    def save(self, folder: Path) -> None:
        self.network.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
