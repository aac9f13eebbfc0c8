"""The one-pass scorer in training, and its export."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoModel

from prosolve.puzzle.one_pass import NETWORK, chances_of, check_length, encode, in_fixed_order
from prosolve.puzzle.question import Question
from prosolve.runtime.onnx import TOKENIZER, without_limits
from prosolve.training.export import export_encoder
from prosolve.training.puzzle.model import Batch, ChoiceModel, position_limit


class _TokenScorer(nn.Module):
    def __init__(self, base: str) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            base, dtype=torch.float32, attn_implementation="eager"
        )
        self.encoder.pooler = None
        # Frozen, so that words which training never saw stay comparable with those it did.
        self.encoder.get_input_embeddings().requires_grad_(False)
        self.head = nn.Linear(self.encoder.config.hidden_size, 1)

    def forward(self, ids: Tensor, types: Tensor, attended: Tensor | None = None) -> Tensor:
        encoded = self.encoder(input_ids=ids, token_type_ids=types, attention_mask=attended)
        scores: Tensor = self.head(encoded.last_hidden_state)[..., 0]
        return scores


class OnePass(ChoiceModel):
    shuffles_options = True

    def __init__(self, base: str) -> None:
        super().__init__(base)
        self.network = _TokenScorer(base)
        self.max_tokens = position_limit(self.network.encoder)
        self.splitter = without_limits(self.tokenizer.backend_tokenizer)

    def collate(self, questions: Sequence[Question]) -> Batch:
        encoded = [encode(self.splitter, q.text, q.choices) for q in questions]
        check_length(max(len(arrays["ids"]) for arrays in encoded), self.max_tokens)
        columns = {
            "ids": [torch.from_numpy(arrays["ids"]) for arrays in encoded],
            "types": [torch.from_numpy(arrays["types"]) for arrays in encoded],
            "attended": [torch.ones(len(arrays["ids"]), dtype=torch.long) for arrays in encoded],
            "shares": [torch.from_numpy(row) for arrays in encoded for row in arrays["shares"]],
        }
        batch = {name: nn.utils.rnn.pad_sequence(rows, True) for name, rows in columns.items()}
        return batch | {"counts": torch.tensor([len(q.choices) for q in questions])}

    def scores(self, batch: Batch) -> Tensor:
        by_token: Tensor = self.network(batch["ids"], batch["types"], batch["attended"]).float()
        return (by_token.repeat_interleave(batch["counts"], 0) * batch["shares"]).sum(1)

    def probabilities(self, question: Question) -> list[float]:
        ordered = Question(question.text, tuple(in_fixed_order(question.choices)))
        return chances_of(question.choices, self.option_scores(ordered).numpy())

    def save(self, folder: Path) -> None:
        self.splitter.save(str(folder / TOKENIZER), pretty=False)
        ids = torch.full((1, 20), 5)
        inputs = {"ids": ids, "types": torch.zeros_like(ids)}
        export_encoder(self.network.cpu().eval(), inputs, folder / NETWORK)
