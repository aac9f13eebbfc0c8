"""The linker: a small network over the spans of a text and over all their pairs."""

import torch
from torch import Tensor, nn

from prosolve.lp.readers.pointer.nodes import DISTANCES, NODE_CLASSES, NODE_COLUMNS
from prosolve.lp.readers.pointer.outputs import NODE_HEADS, PAIR_HEADS
from prosolve.lp.readers.pointer.tokens import PLACES

NODE_WIDTH, PAIR_WIDTH, LAYERS, HEADS = 192, 64, 4, 4
_REACH = 16  # Tokens further from a span than this all get one position bias.
_MASKED = -1e4


def _width(heads: dict[str, slice]) -> int:
    return int(max(part.stop for part in heads.values()))


def _mlp(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    layers = nn.LayerNorm(inputs), nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs)
    return nn.Sequential(*layers)


def _split_heads(states: Tensor) -> Tensor:
    return torch.unflatten(states, -1, (HEADS, -1)).transpose(1, 2)


class Describer(nn.Module):
    """Lets each span pick the words that describe it, and measures which spans share such words.

    That "3 hours of sanding" goes with "sanding has 40 hours" then holds for any word.
    """

    def __init__(self, token_width: int) -> None:
        super().__init__()
        self.query = nn.Linear(NODE_WIDTH, NODE_WIDTH // 2)
        self.key = nn.Linear(token_width, NODE_WIDTH // 2)
        self.value = nn.Linear(token_width, NODE_WIDTH)
        self.output = nn.Linear(NODE_WIDTH, NODE_WIDTH)
        # The heads start out on the span, just after it, just before it, and around it.
        offset = torch.arange(-_REACH, _REACH + 1.0)
        looks = (
            offset == 0,
            (offset > 0) & (offset < 5),
            (offset < 0) & (offset > -6),
            offset.abs() < 10,
        )
        self.by_offset = nn.Parameter(torch.stack(looks, -1) * torch.tensor([7.0, 5.0, 5.0, 4.0]))
        self.by_place = nn.Parameter(torch.tensor([[2.0], [0.0], [0.5], [0.5]]).repeat(1, HEADS))

    def forward(
        self, states: Tensor, tokens: Tensor, places: Tensor, offsets: Tensor, own_places: Tensor
    ) -> tuple[Tensor, Tensor]:
        stems = places[..., PLACES.index("stem")]
        same_place = (own_places[:, :, None, 1:] == places[:, None, :, 1:]).float()
        bias = nn.functional.embedding(offsets.clamp(-_REACH, _REACH) + _REACH, self.by_offset)
        bias = (bias + same_place @ self.by_place).permute(0, 3, 1, 2)
        scores = _split_heads(self.query(states)) @ _split_heads(self.key(tokens)).transpose(2, 3)
        scores = scores * 0.2 + bias + (stems < 0)[:, None, None] * _MASKED
        log_weights = scores.log_softmax(-1)
        described = log_weights.exp() @ _split_heads(self.value(tokens))

        roots = (log_weights / 2).exp().transpose(1, 2).flatten(1, 2)
        same_stem = (stems[:, :, None] == stems[:, None]).float()
        shared = (roots @ same_stem @ roots.transpose(1, 2)).unflatten(2, (-1, HEADS))
        shared = shared.unflatten(1, (-1, HEADS)).transpose(2, 3).flatten(3)
        return self.output(described.transpose(1, 2).flatten(2)), torch.log(1 + 3 * shared)


class Layer(nn.Module):
    """Updates pairs from their two spans and from paths through a third, then spans from pairs."""

    def __init__(self) -> None:
        super().__init__()
        self.node_norm = nn.LayerNorm(NODE_WIDTH)
        self.to_pairs = nn.Linear(NODE_WIDTH, 4 * PAIR_WIDTH)
        self.pair_norm = nn.LayerNorm(PAIR_WIDTH)
        self.legs = nn.Linear(PAIR_WIDTH, PAIR_WIDTH)
        self.path_norm = nn.LayerNorm(PAIR_WIDTH // 2)
        self.from_paths = nn.Linear(PAIR_WIDTH // 2, PAIR_WIDTH)
        self.pair_mlp = _mlp(PAIR_WIDTH, 2 * PAIR_WIDTH, PAIR_WIDTH)
        self.attention = nn.Linear(PAIR_WIDTH, HEADS)
        self.value = nn.Linear(NODE_WIDTH, NODE_WIDTH)
        self.gathered = nn.Linear(NODE_WIDTH + HEADS * PAIR_WIDTH, NODE_WIDTH)
        self.node_mlp = _mlp(NODE_WIDTH, 2 * NODE_WIDTH, NODE_WIDTH)

    def forward(self, nodes: Tensor, pairs: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
        normed = self.node_norm(nodes)
        source, target, query, key = self.to_pairs(normed).chunk(4, -1)
        pairs = pairs + source[:, :, None] + target[:, None] + query[:, :, None] * key[:, None]

        legs = (self.legs(self.pair_norm(pairs)).relu() * real[:, None, :, None]).permute(
            0, 3, 1, 2
        )
        outward, inward = legs.chunk(2, 1)
        paths = (outward @ inward.transpose(2, 3)).permute(0, 2, 3, 1)
        pairs = pairs + self.from_paths(self.path_norm(paths))
        pairs = pairs + self.pair_mlp(pairs)

        scores = self.attention(pairs).transpose(2, 3) + (1 - real[:, None, None]) * _MASKED
        weights = scores.softmax(-1)
        from_nodes = (weights.transpose(1, 2) @ _split_heads(self.value(normed))).transpose(1, 2)
        gathered = torch.cat([from_nodes.flatten(2), (weights @ pairs).flatten(2)], -1)
        nodes = nodes + self.gathered(gathered)
        return nodes + self.node_mlp(nodes), pairs


class Linker(nn.Module):
    feature_columns: Tensor
    feature_values: Tensor
    feature_reach: Tensor

    def __init__(self, token_width: int) -> None:
        super().__init__()
        self.from_tokens = nn.Linear(2 * token_width, NODE_WIDTH)
        self.classes = nn.Embedding(NODE_CLASSES, NODE_WIDTH)
        nn.init.normal_(self.classes.weight, std=0.3)
        self.describer = Describer(token_width)
        features = [
            (column, value, reach)
            for column, reach in enumerate(DISTANCES.values())
            for value in range(-reach, reach + 1)
        ]
        for name, values in zip(
            ("columns", "values", "reach"), zip(*features, strict=True), strict=True
        ):
            self.register_buffer(f"feature_{name}", torch.tensor(values), persistent=False)
        self.from_features = nn.Linear(len(features) + HEADS**2 + 1, PAIR_WIDTH)
        nn.init.normal_(self.from_features.weight, std=0.25)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.node_head = _mlp(NODE_WIDTH, NODE_WIDTH, _width(NODE_HEADS))
        self.pair_head = _mlp(PAIR_WIDTH, PAIR_WIDTH, _width(PAIR_HEADS))

    def forward(self, tokens: Tensor, places: Tensor, nodes: Tensor) -> tuple[Tensor, Tensor]:
        """Scores for each node and each pair. Padding has a stem or a class of -1."""
        first, last, classes = nodes[..., 0], nodes[..., 1], nodes[..., 2]
        position = torch.arange(tokens.shape[1], device=tokens.device)
        offsets = (position - first[..., None]).clamp(max=0) + (position - last[..., None]).clamp(
            min=0
        )
        inside = (offsets == 0).float()
        pooled = (inside / inside.sum(-1, keepdim=True)) @ tokens
        at_first = (position == first[..., None]).float() @ tokens
        states = self.from_tokens(torch.cat([pooled, at_first], -1)) + self.classes(
            classes.clamp(min=0)
        )
        own_places = places.gather(1, first[..., None].expand(-1, -1, len(PLACES)))
        described, shared_words = self.describer(states, tokens, places, offsets, own_places)
        states = states + described

        values = nodes[..., len(NODE_COLUMNS) - len(DISTANCES) :][..., self.feature_columns].float()
        reach = self.feature_reach.float()
        differences = (values[:, None] - values[:, :, None]).maximum(-reach).minimum(reach)
        gap = (
            (first[:, None] - last[:, :, None])
            .abs()
            .minimum((last[:, None] - first[:, :, None]).abs())
        )
        nearness = 4 / (2 + gap[..., None].float())
        features = [(differences == self.feature_values.float()).float(), shared_words, nearness]
        pairs = self.from_features(torch.cat(features, -1))

        real = (classes >= 0).to(pairs.dtype)
        for layer in self.layers:
            states, pairs = layer(states, pairs, real)
        return self.node_head(states), self.pair_head(pairs)
