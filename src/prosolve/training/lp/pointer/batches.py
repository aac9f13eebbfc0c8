"""The stream of training batches. A step's batch depends only on the seed, so runs can resume."""

import itertools
import random
from collections.abc import Sequence

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.utils.data import Dataset

from prosolve.lp.readers.pointer.tokens import Ints, Tokens
from prosolve.training.lp.augmenting import augment
from prosolve.training.lp.example import Example
from prosolve.training.lp.generator import generate
from prosolve.training.lp.marks import parse_problems
from prosolve.training.lp.pointer.targets import IGNORED, encode_example
from prosolve.training.lp.spoiling import maybe_spoil

Batch = dict[str, dict[str, Tensor]]
_Encoded = tuple[Tokens, dict[str, Ints]]

_STEPS_SORTED_TOGETHER = 100
_MASKED_TOKENS = 0.04
_PADDING = {"places": -1, "groups": -1, "kept": 0, "ids": 0, "shapes": 0, "attended": 0, "nodes": 0}


class Batches(Dataset[Batch]):
    def __init__(
        self,
        tokenizer: Tokenizer,
        examples: Sequence[Example],
        *,
        steps: int,
        size: int,
        drill: int,
        generated: float,
        seed: int,
    ) -> None:
        """`generated` is the share of generated problems, once `drill` steps have had no others."""
        self.tokenizer, self.examples, self.drill = tokenizer, examples, drill
        self.steps, self.size, self.generated, self.seed = steps, size, generated, seed
        self._pool: tuple[int, list[list[_Encoded]]] = -1, []

    def __len__(self) -> int:
        return self.steps

    def __getitem__(self, step: int) -> Batch:
        pool, position = divmod(step, _STEPS_SORTED_TOGETHER)
        if pool != self._pool[0]:
            self._pool = pool, self._fill_pool(pool)
        rng = np.random.default_rng([self.seed, step])
        return {"batch": collate(self._pool[1][position], self.tokenizer, rng)}

    def _fill_pool(self, pool: int) -> list[list[_Encoded]]:
        """Batches of about equal cost, each of texts of like length, so that little is padding."""
        rng = random.Random(f"{self.seed} pool {pool}")
        count = _STEPS_SORTED_TOGETHER * self.size
        start = sum(map(self._written_in, range(pool)))
        examples = [self._written(n) for n in range(start, start + self._written_in(pool))]
        while len(examples) < count:
            examples += parse_problems(generate(rng.getrandbits(48)))
        examples = [maybe_spoil(example, examples, rng) for example in examples]
        encoded = [encode_example(self.tokenizer, augment(e, rng), rng) for e in examples]
        encoded.sort(key=lambda pair: len(pair[0].ids) + 3 * len(pair[1]["nodes"]))
        cost = np.cumsum([len(tokens.ids) ** 0.7 for tokens, _ in encoded])
        cuts = np.searchsorted(cost, np.linspace(0, cost[-1], _STEPS_SORTED_TOGETHER + 1), "right")
        batches = [encoded[a:b] or encoded[-1:] for a, b in itertools.pairwise(cuts)]
        rng.shuffle(batches)
        return batches

    def _written_in(self, pool: int) -> int:
        if pool < self.drill // _STEPS_SORTED_TOGETHER:
            return 0
        return round((1 - self.generated) * _STEPS_SORTED_TOGETHER * self.size)

    def _written(self, number: int) -> Example:
        epoch, position = divmod(number, len(self.examples))
        order = np.random.default_rng([self.seed, epoch]).permutation(len(self.examples))
        return self.examples[int(order[position])]


def collate(
    encoded: list[_Encoded], tokenizer: Tokenizer, rng: np.random.Generator
) -> dict[str, Tensor]:
    columns = {name: [arrays[name] for _, arrays in encoded] for name in encoded[0][1]}
    verdicts = columns.pop("verdict")
    columns |= {name: [] for name in ("ids", "shapes", "attended", "kept", "verdicts")}
    windows = [tokens.windows() for tokens, _ in encoded]
    width = _rounded_up(max(len(positions) for own in windows for positions, _ in own))
    for (tokens, _), own, verdict in zip(encoded, windows, verdicts, strict=True):
        masked = rng.random(len(tokens.ids)) < _MASKED_TOKENS
        # Only the rarer words: hiding "not" or "most" would change what the text says.
        masked &= tokens.ids > 3000
        ids = np.where(masked, tokenizer.token_to_id("[MASK]") or 0, tokens.ids)
        kept = []
        for positions, part in own:
            kept.append(len(columns["ids"]) * width + np.arange(part.start, part.stop))
            columns["ids"].append(ids[positions])
            columns["shapes"].append(tokens.shapes[positions])
            columns["attended"].append(np.ones_like(positions))
            columns["verdicts"].append(verdict)
        columns["kept"].append(np.concatenate(kept))
    batch = {
        name: _padded(arrays, _PADDING.get(name, IGNORED), 2 if name == "pair_targets" else 1)
        for name, arrays in columns.items()
    }
    batch["nodes"][..., 2][batch["groups"] < 0] = -1
    return batch


def _padded(arrays: list[Ints], filler: int, ragged: int) -> Tensor:
    shape = [max(sizes) for sizes in zip(*(array.shape for array in arrays), strict=True)]
    shape[:ragged] = map(_rounded_up, shape[:ragged])
    padded = np.full((len(arrays), *shape), filler, dtype=np.int64)
    for row, array in enumerate(arrays):
        padded[row, ...][tuple(map(slice, array.shape))] = array
    return torch.from_numpy(padded)


def _rounded_up(length: int) -> int:
    """The CPU compiles its kernels anew for each shape, so few shapes should occur."""
    step = 4 if length < 128 else 8 if length < 256 else 16
    return -(-length // step) * step
