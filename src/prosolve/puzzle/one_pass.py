"""The one-pass scorer: an encoder reads the question and all its options together."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from prosolve.errors import InputError
from prosolve.puzzle.question import Question
from prosolve.runtime.onnx import Session, load_tokenizer

NETWORK = "scorer.onnx"
_OPTION_MARK = " | "


def encode(tokenizer: Tokenizer, text: str, choices: Sequence[str]) -> dict[str, NDArray[Any]]:
    """The tokens, and in `shares` each token's weight in each option's mean."""
    options = [_OPTION_MARK + choice for choice in choices]
    encoded = tokenizer.encode(text, "".join(options))
    ends = list(itertools.accumulate(map(len, options)))
    owners = np.searchsorted(ends, [start for start, _ in encoded.offsets], "right")
    in_options = np.array([sequence == 1 for sequence in encoded.sequence_ids])
    owned = (owners == np.arange(len(options))[:, None]) & in_options
    return {
        "ids": np.array(encoded.ids, np.int64),
        "types": np.array(encoded.type_ids, np.int64),
        "shares": (owned / owned.sum(1, keepdims=True)).astype(np.float32),
    }


def check_length(count: int, limit: int) -> None:
    if count > limit:
        raise InputError(
            f"the question takes {count:,} word pieces, and this model's limit is {limit:,}: "
            "shorten it"
        )


def in_fixed_order(choices: Sequence[str]) -> list[str]:
    """The network sees the options sorted, so that shuffling them cannot change its answer."""
    return sorted(set(choices))


def chances_of(choices: Sequence[str], scores: NDArray[Any]) -> list[float]:
    """From scores in the fixed order to probabilities in the question's own."""
    odds = np.exp(scores.astype(float) - scores.max())
    by_text = dict(zip(in_fixed_order(choices), (odds / odds.sum()).tolist(), strict=True))
    return [by_text[choice] / choices.count(choice) for choice in choices]


class OnePassScorer:
    def __init__(self, folder: Path, max_tokens: int) -> None:
        self.tokenizer = load_tokenizer(folder)
        self.session = Session(folder / NETWORK)
        self.max_tokens = max_tokens

    def probabilities(self, question: Question) -> list[float]:
        arrays = encode(self.tokenizer, question.text, in_fixed_order(question.choices))
        check_length(len(arrays["ids"]), self.max_tokens)
        (token_scores,) = self.session.run(ids=arrays["ids"], types=arrays["types"])
        return chances_of(question.choices, arrays["shares"] @ token_scores)
