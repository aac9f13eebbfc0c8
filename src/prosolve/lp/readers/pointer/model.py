"""The exported pointer network, run on one text."""

from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np

from prosolve.errors import InputError
from prosolve.lp.graph.structure import REFUSALS
from prosolve.lp.number import Span
from prosolve.lp.readers.pointer.choices import Choice, log_softmax
from prosolve.lp.readers.pointer.decoding import Decoder
from prosolve.lp.readers.pointer.nodes import NodeType, describe_nodes, list_nodes
from prosolve.lp.readers.pointer.search import Decode, search_items
from prosolve.lp.readers.pointer.tagging import find_spans
from prosolve.lp.readers.pointer.tokens import Tokens, tokenize
from prosolve.lp.readers.pointer.wording import WIDTH, WordingModel, Words
from prosolve.lp.text.numerals import Numeral
from prosolve.runtime.onnx import Floats, Session, load_tokenizer

TAGGER, LINKER = "tagger.onnx", "linker.onnx"
MAX_TOKENS = 4000
MAX_NODES = 500
_NETWORK_SAY, _WORDING_SAY = 0.7, 0.6
# A text to refuse seldom gives confident links too, so the verdict's own odds would count twice.
_REFUSAL_ODDS = 0.25


@dataclass(frozen=True, slots=True)
class Given:
    """Spans that come with a text, as NL4Opt's do."""

    items: list[list[Span]]
    numbers: list[Span]


@dataclass(frozen=True, slots=True)
class Prediction:
    decode: Decode | None
    """None where the text names nothing to decide."""
    choices: list[Choice]
    """Those of the tagger."""
    solvable: float
    """The chance that the text is one whole linear program."""
    refusal: str
    """The likeliest reason why it may not be."""


class PointerModel:
    def __init__(self, folder: Path, threads: int = 0) -> None:
        self.tokenizer = load_tokenizer(folder)
        self.tagger = Session(folder / TAGGER, threads)
        self.linker = Session(folder / LINKER, 1)  # Too small to gain from more threads.
        self.wording = WordingModel(folder)

    def predict(self, text: str, numerals: list[Numeral], given: Given | None = None) -> Prediction:
        """`text` must have plain spacing."""
        tokens = tokenize(self.tokenizer, text)
        _check_size(len(tokens.ids), MAX_TOKENS, "word pieces")
        _check_size(len(numerals), MAX_NODES, "numbers")
        states, tag_scores, verdict_scores = self._encode(tokens)
        chance = float(np.exp(log_softmax(verdict_scores))[0])
        solvable = chance / (chance + _REFUSAL_ODDS * (1 - chance))
        refusal = REFUSALS[int(verdict_scores[1:].argmax())]
        tagged = find_spans(text, tokens, tag_scores)
        worded = cache(partial(self.wording.scores, Words(text)))

        def link(mentions: list[Span]) -> Decoder:
            nodes = list_nodes(tagged.goal, mentions, numerals, tagged.cues)
            _check_size(len(nodes), MAX_NODES, "numbers and names")
            described = describe_nodes(text, tokens, nodes)
            node_scores, pair_scores = self.linker.run(
                tokens=states, places=tokens.places, nodes=described
            )
            for scores, node in zip(node_scores, nodes, strict=True):
                if node.type in (NodeType.NUMERAL, NodeType.CUE):
                    scores[:WIDTH] = _NETWORK_SAY * scores[:WIDTH] + _WORDING_SAY * worded(
                        node.span
                    )
            return Decoder(nodes, node_scores, pair_scores)

        decode: Decode | None = None
        if given and given.items:
            decoder = link([span for item in given.items for span in item])
            decoder.expect_numbers(given.numbers)
            decode = partial(decoder.decode, given.items)
        elif max(tagged.mentions.values(), default=0) > 0.5:
            decode = search_items(tagged.mentions, link)
        return Prediction(decode, tagged.choices, solvable, refusal)

    def _encode(self, tokens: Tokens) -> tuple[Floats, Floats, Floats]:
        states, tags, verdicts = [], [], []
        for positions, kept in tokens.windows():
            outputs = self.tagger.run(ids=tokens.ids[positions], shapes=tokens.shapes[positions])
            states.append(outputs[0][kept])
            tags.append(outputs[1][kept])
            verdicts.append(outputs[2])
        return np.concatenate(states), np.concatenate(tags), np.mean(verdicts, axis=0)


def _check_size(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise InputError(
            f"the text has {count:,} {things} and the limit is {limit:,}: shorten it, or write "
            "the problem as algebra"
        )
