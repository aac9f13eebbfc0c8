"""The IUST paper's methods: one trained layer on the embeddings of a frozen sentence encoder."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import AutoModel

from prosolve.puzzle.question import Question, is_none_of_above
from prosolve.training.puzzle.model import Batch, ChoiceModel, encoder_inputs, position_limit

_HEAD = "head.safetensors"
_MARGIN = 2.0
_EMBEDDED_TOGETHER = 16
_REMEMBERED_TEXTS = 500_000


class _Frozen:
    """Kept outside the trained module, so that checkpoints stay small and folds share its work."""

    def __init__(self, base: str) -> None:
        self.encoder = AutoModel.from_pretrained(base, dtype=torch.float32).eval()
        self.encoder.to("cuda" if torch.cuda.is_available() else "cpu")
        self.embeddings: dict[str, Tensor] = {}


@lru_cache(maxsize=1)
def _frozen(base: str, written_at: int) -> _Frozen:
    return _Frozen(base)


class _Head(ChoiceModel):
    is_fine_tuned = False
    head: nn.Linear

    def __init__(self, base: str, *, outputs: int | None) -> None:
        super().__init__(base)
        self.frozen = _frozen(base, Path(base).stat().st_mtime_ns if Path(base).is_dir() else 0)
        self.max_tokens = position_limit(self.frozen.encoder)
        width = self.frozen.encoder.config.hidden_size
        self.head = nn.Linear(2 * width, outputs or width)

    def restore(self, folder: Path) -> None:
        self.head.load_state_dict(load_file(folder / _HEAD))

    def save(self, folder: Path) -> None:
        self.frozen.encoder.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        save_file(self.head.state_dict(), folder / _HEAD)

    def check(self, question: Question) -> None:
        self.tokens([question.text, *question.choices])

    def prepare(self, questions: Iterable[Question]) -> None:
        """Embeds each new text once, with others of like length."""
        known = self.frozen.embeddings
        texts = {text for question in questions for text in (question.text, *question.choices)}
        if len(known) > _REMEMBERED_TEXTS and not texts <= known.keys():
            known.clear()
        new = sorted((text for text in texts if text not in known), key=lambda t: (len(t), t))
        for start in range(0, len(new), _EMBEDDED_TOGETHER):
            part = new[start : start + _EMBEDDED_TOGETHER]
            known.update(zip(part, self._embed(part), strict=True))

    def collate(self, questions: Sequence[Question]) -> Batch:
        self.prepare(questions)
        known = self.frozen.embeddings
        pairs = [torch.cat([known[q.text], known[c]]) for q in questions for c in q.choices]
        return {"pairs": torch.stack(pairs)}

    def probabilities(self, question: Question) -> list[float]:
        """As in the paper, "None of above" is never chosen."""
        left_out = torch.tensor(list(map(is_none_of_above, question.choices)))
        return self.option_scores(question).masked_fill(left_out, -1e9).softmax(0).tolist()

    @torch.no_grad()
    def _embed(self, texts: list[str]) -> Tensor:
        encoder = self.frozen.encoder
        batch = {k: v.to(encoder.device) for k, v in encoder_inputs(self.tokens(texts)).items()}
        summed = (encoder(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1)
        return nn.functional.normalize(summed).cpu()


class BinaryHead(_Head):
    """Learns whether one option answers the question."""

    def __init__(self, base: str) -> None:
        super().__init__(base, outputs=1)

    def samples(self, question: Question) -> list[Question]:
        return [
            replace(question, choices=(choice,), answer=0 if question.is_right(at) else None)
            for at, choice in enumerate(question.choices)
            if not is_none_of_above(choice)
        ]

    def scores(self, batch: Batch) -> Tensor:
        scores: Tensor = self.head(batch["pairs"])[:, 0]
        return scores

    def losses(self, batch: Batch) -> Tensor:
        return nn.functional.binary_cross_entropy_with_logits(
            self.scores(batch).float(), (batch["answers"] == 0).float(), reduction="none"
        )


class TripletHead(_Head):
    """Learns to map the question with its answer near the question, and with a distractor far."""

    def __init__(self, base: str) -> None:
        super().__init__(base, outputs=None)

    def samples(self, question: Question) -> list[Question]:
        right = question.choices[question.answer or 0]
        wrong = [choice for choice in question.choices if choice != right]
        distractors = [choice for choice in wrong if not is_none_of_above(choice)]
        return [replace(question, choices=(right, other), answer=0) for other in distractors]

    def scores(self, batch: Batch) -> Tensor:
        anchors = batch["pairs"][:, : self.head.out_features]
        return nn.functional.cosine_similarity(anchors, self.head(batch["pairs"]).float())

    def losses(self, batch: Batch) -> Tensor:
        similarities = self.scores(batch)
        return similarities[1::2] - similarities[::2] + _MARGIN
