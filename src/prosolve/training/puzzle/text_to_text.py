"""The ALF paper's T5 models, which learn to write the right option."""

from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM
from transformers.modeling_outputs import BaseModelOutput

from prosolve.puzzle.question import Question
from prosolve.training.puzzle.model import Batch, ChoiceModel

_PADDING = -100


class TextToText(ChoiceModel):
    """Answers with the option that it is likeliest to write, so no reply can be unreadable."""

    max_tokens = 1024

    def __init__(self, base: str) -> None:
        super().__init__(base)
        self.network = AutoModelForSeq2SeqLM.from_pretrained(base, dtype=torch.float32)
        self.register_state_dict_post_hook(_untie)  # type: ignore[no-untyped-call]

    def collate(self, questions: Sequence[Question]) -> Batch:
        options = self.tokens([choice for question in questions for choice in question.choices])
        return self.tokens([_prompt(question) for question in questions]) | {
            "options": options["input_ids"].masked_fill(options["attention_mask"] == 0, _PADDING),
            "counts": torch.tensor([len(question.choices) for question in questions]),
        }

    def scores(self, batch: Batch) -> Tensor:
        return -self._token_losses(batch, batch["options"], batch["counts"]).sum(1)

    def losses(self, batch: Batch) -> Tensor:
        counts = batch["counts"]
        right = batch["options"][counts.cumsum(0) - counts + batch["answers"]]
        right = right[:, (right != _PADDING).any(0)]
        losses = self._token_losses(batch, right, torch.ones_like(counts))
        return losses.sum(1) / (right != _PADDING).sum(1)

    def save(self, folder: Path) -> None:
        self.network.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    def _token_losses(self, batch: Batch, targets: Tensor, counts: Tensor) -> Tensor:
        """Each question is encoded once, for its `counts` rows of `targets`."""
        mask = batch["attention_mask"]
        states = self.network.get_encoder()(batch["input_ids"], mask).last_hidden_state
        logits = self.network(
            encoder_outputs=BaseModelOutput(states.repeat_interleave(counts, 0)),
            attention_mask=mask.repeat_interleave(counts, 0),
            decoder_input_ids=self.network.prepare_decoder_input_ids_from_labels(targets),
            use_cache=False,
        ).logits.float()
        losses = nn.functional.cross_entropy(
            logits.flatten(0, 1), targets.flatten(), reduction="none"
        )
        return losses.view_as(targets)


def _prompt(question: Question) -> str:
    """UnifiedQA's layout, in which a backslash and an "n" stand for a line break."""
    labels = [*ascii_uppercase, *range(27, len(question.choices) + 1)]
    options = (f"({label}) {text}" for label, text in zip(labels, question.choices, strict=False))
    return f"{question.text} \\n {' '.join(options)}"


def _untie(module: nn.Module, state: dict[str, Tensor], *_: Any) -> None:
    """A checkpoint cannot hold two tensors that share their memory, as T5's embeddings do."""
    seen = set()
    for name, tensor in state.items():
        if tensor.data_ptr() in seen:
            state[name] = tensor.clone()
        seen.add(tensor.data_ptr())
