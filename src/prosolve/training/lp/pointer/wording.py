"""Fitting the linear model of the words around each number."""

import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import nn

from prosolve.lp.graph.structure import OPERATORS
from prosolve.lp.readers.pointer.outputs import NODE_HEADS, Role
from prosolve.lp.readers.pointer.wording import FEATURES, HEADS, WIDTH, WORDING, Words
from prosolve.lp.text.numerals import find_numerals
from prosolve.training.lp.example import Example
from prosolve.training.lp.pointer.targets import IGNORED

_EPOCHS, _BATCH, _RATE, _DROPPED_FEATURES = 4, 512, 0.1, 0.3


def fit_wording(examples: Sequence[Example], folder: Path, seed: int) -> None:
    samples = [sample for example in examples for sample in _samples(example)]
    rng = np.random.default_rng(seed)
    model = nn.EmbeddingBag.from_pretrained(torch.zeros(FEATURES, WIDTH), freeze=False, mode="sum")
    optimizer = torch.optim.Adagrad(model.parameters(), _RATE, initial_accumulator_value=0.1)
    for _ in range(_EPOCHS):
        order = rng.permutation(len(samples))
        for start in range(0, len(samples), _BATCH):
            bags, *targets = zip(
                *(samples[at] for at in order[start : start + _BATCH]), strict=True
            )
            features = torch.tensor(list(itertools.chain(*bags)))
            offsets = torch.tensor([0, *itertools.accumulate(map(len, bags[:-1]))])
            kept = (rng.random(len(features)) > _DROPPED_FEATURES) / (1 - _DROPPED_FEATURES)
            scores = model(features, offsets, torch.from_numpy(kept).float())
            losses = [
                nn.functional.cross_entropy(
                    scores[:, NODE_HEADS[head]], torch.tensor(own), reduction="sum"
                )
                for head, own in zip(HEADS, targets, strict=True)
            ]
            optimizer.zero_grad()
            torch.stack(losses).sum().backward()
            optimizer.step()
    np.save(folder / WORDING, model.weight.detach().half().numpy())


def _samples(example: Example) -> Iterator[tuple[list[int], int, int]]:
    """The features, role and operator of each number, and of each comparison that has none."""
    if not (graph := example.graph):
        return
    words = Words(example.text)
    for statement in graph.statements:
        role = Role.ANCHOR if statement.anchor in graph.factors else IGNORED
        yield words.features(statement.anchor), role, OPERATORS.index(statement.operator)
    taken = {statement.anchor.start for statement in graph.statements}
    taken |= {at for item in graph.items.values() for s in item.mentions for at in range(*s)}
    for numeral in find_numerals(example.text):
        if numeral.span.start not in taken:
            fact = graph.factors.get(numeral.span)
            role = Role.UNUSED if not fact else Role.INVERSE_FACT if fact.inverse else Role.FACT
            yield words.features(numeral.span), role, IGNORED
