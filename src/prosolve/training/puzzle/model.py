"""What the trainer and the scorer need from each method."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, ClassVar

import torch
from torch import Tensor, nn
from transformers import AutoTokenizer

from prosolve.puzzle.one_pass import check_length
from prosolve.puzzle.question import Question

Batch = dict[str, Tensor]


class ChoiceModel(nn.Module):
    """Built from a base model, or from a folder that `save` wrote."""

    is_fine_tuned: ClassVar[bool] = True
    """Otherwise only a head is trained, at a constant rate."""
    shuffles_options: ClassVar[bool] = False
    max_tokens: int

    def __init__(self, base: str) -> None:
        super().__init__()
        self.tokenizer: Any = AutoTokenizer.from_pretrained(base, split_special_tokens=True)

    def restore(self, folder: Path) -> None:
        """Loads what `save` wrote beside the base model."""

    def check(self, question: Question) -> None:
        """Raises `InputError` for a question that is too long."""
        self.collate([question])

    def prepare(self, questions: Iterable[Question]) -> None:
        """Does ahead of time what is quicker for many questions at once."""

    def samples(self, question: Question) -> list[Question]:
        """What the method trains on for one question."""
        return [question]

    def collate(self, questions: Sequence[Question]) -> Batch:
        raise NotImplementedError

    def training_batch(self, questions: Sequence[Question]) -> Batch:
        return self.collate(questions) | {
            "counts": torch.tensor([len(question.choices) for question in questions]),
            "answers": torch.tensor([-1 if q.answer is None else q.answer for q in questions]),
        }

    def on_device(self, batch: Batch) -> Batch:
        device = next(self.parameters()).device
        return {name: tensor.to(device) for name, tensor in batch.items()}

    def scores(self, batch: Batch) -> Tensor:
        """One score for each option of each question, in one row."""
        raise NotImplementedError

    def save(self, folder: Path) -> None:
        raise NotImplementedError

    def losses(self, batch: Batch) -> Tensor:
        # Filled up with dummy options that have no chance, so that any counts can share a batch.
        by_question = self.scores(batch).float().split(batch["counts"].tolist())
        scores = nn.utils.rnn.pad_sequence(list(by_question), True, -torch.inf)
        return nn.functional.cross_entropy(scores, batch["answers"], reduction="none")

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        return {"loss": self.losses(batch).sum() * batch["weight"]}

    @torch.no_grad()
    def option_scores(self, question: Question) -> Tensor:
        return self.scores(self.on_device(self.collate([question]))).double().cpu()

    def probabilities(self, question: Question) -> list[float]:
        return self.option_scores(question).softmax(0).tolist()

    def tokens(self, *texts: Sequence[str]) -> Batch:
        """Texts or pairs of texts, padded and never cut."""
        batch = self.tokenizer(*map(list, texts), padding=True, return_tensors="pt", verbose=False)
        check_length(batch["input_ids"].shape[1], self.max_tokens)
        return dict(batch)


def position_limit(encoder: Any) -> int:
    """RoBERTa and MPNet have two more positions than they can use."""
    return min(int(encoder.config.max_position_embeddings), 512)


def encoder_inputs(batch: Batch) -> Batch:
    return {k: batch[k] for k in ("input_ids", "attention_mask", "token_type_ids") if k in batch}
