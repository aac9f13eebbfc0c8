"""The whole pointer network, and its loss."""

import torch
from torch import Tensor, nn
from transformers import AutoModel

from prosolve.lp.readers.pointer.outputs import NODE_HEADS, PAIR_HEADS, VERDICTS, Tag
from prosolve.lp.readers.pointer.tokens import SHAPES
from prosolve.training.lp.pointer.linker import Linker
from prosolve.training.lp.pointer.targets import IGNORED, NODE_TARGETS, PAIR_TARGETS


class Tagger(nn.Module):
    """The pretrained encoder, with a tag for each token and a verdict on the whole text."""

    def __init__(self, base: str) -> None:
        super().__init__()
        # On a CPU, dropout and fused attention each cost over a third of a step.
        self.encoder = AutoModel.from_pretrained(
            base,
            dtype=torch.float32,
            add_pooling_layer=False,
            attn_implementation="eager",
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        # Frozen, so that words which training never saw stay comparable with those it did.
        self.encoder.get_input_embeddings().requires_grad_(False)
        self.width: int = self.encoder.config.hidden_size
        self.shapes = nn.Embedding(SHAPES, self.width)
        nn.init.zeros_(self.shapes.weight)
        self.norm = nn.LayerNorm(self.width)
        self.tags = nn.Linear(self.width, len(Tag))
        self.verdict = nn.Linear(self.width, len(VERDICTS))

    def forward(
        self, ids: Tensor, shapes: Tensor, attended: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        embedded = self.encoder.get_input_embeddings()(ids) + 0.1 * self.shapes(shapes)
        encoded = self.encoder(inputs_embeds=embedded, attention_mask=attended).last_hidden_state
        states = self.norm(encoded)
        return states, self.tags(states), self.verdict(states[:, 0])


class PointerNetwork(nn.Module):
    def __init__(self, base: str) -> None:
        super().__init__()
        self.tagger = Tagger(base)
        self.linker = Linker(self.tagger.width)

    def forward(self, batch: dict[str, Tensor]) -> dict[str, Tensor]:
        states, tags, verdicts = self.tagger(batch["ids"], batch["shapes"], batch["attended"])
        kept = batch["kept"]  # Each text's tokens, as positions in the flattened windows.
        tokens, tags = states.flatten(0, 1)[kept], tags.flatten(0, 1)[kept]
        node_scores, pair_scores = self.linker(tokens, batch["places"], batch["nodes"])
        node_scores, pair_scores = node_scores.float(), pair_scores.float()

        loss = 0.5 * _summed_loss(tags, batch["tags"]) + _summed_loss(verdicts, batch["verdicts"])
        for column, head in enumerate(NODE_TARGETS):
            scores, targets = node_scores[..., NODE_HEADS[head]], batch["node_targets"][..., column]
            loss += _WEIGHTS.get(head, 1.0) * _summed_loss(scores, targets)
        for column, head in enumerate(PAIR_TARGETS):
            scores, targets = pair_scores[..., PAIR_HEADS[head]], batch["pair_targets"][..., column]
            if head in ("operand", "member"):
                scores = _pool_mentions(scores, batch["groups"])
            loss += _WEIGHTS.get(head, 1.0) * _summed_loss(scores, targets)
        return {"loss": loss / len(kept)}


# These heads have a target for every mention or every pair of them, not for every decision.
_WEIGHTS = {"kind": 0.25, "kinship": 0.1, "quantity": 0.25}


def _summed_loss(scores: Tensor, targets: Tensor) -> Tensor:
    scored = targets != IGNORED
    return nn.functional.cross_entropy(scores[scored].float(), targets[scored], reduction="sum")


def _pool_mentions(scores: Tensor, groups: Tensor) -> Tensor:
    """Gives each mention the weighted mean of the scores at all the mentions of its item."""
    with torch.autocast(scores.device.type, enabled=False):
        together = (groups[:, :, None] == groups[:, None]).float()[:, None]
        weights = scores[..., -1:].clamp(-20, 20).exp()
        return (together @ (weights * scores[..., :-1])) / (together @ weights)
