"""The Python call behind `prosolve puzzle answer`."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Protocol

from prosolve.errors import InputError
from prosolve.extras import require
from prosolve.files import Location
from prosolve.puzzle.question import Answer, Question, new_question
from prosolve.runtime.folder import load_manifest, locate

Answerer = Callable[[Question], Answer]


class Scorer(Protocol):
    def probabilities(self, question: Question) -> list[float]: ...


def answer(
    question: str,
    choices: Sequence[str],
    *,
    model: Location | None = None,
    llm: str | None = None,
) -> Answer:
    """Picks one of the options.

    `model` is a folder from `prosolve puzzle train`. `llm` names a model on an OpenAI-compatible
    server; without it, nothing leaves the machine.
    """
    return load_answerer(model, llm)(new_question(question, choices))


def load_answerer(model: Location | None, llm: str | None) -> Answerer:
    if (model is None) == (llm is None):
        raise InputError("give either a model from 'puzzle train' (--model) or an LLM (--llm)")
    if llm is not None:
        from prosolve.puzzle.zero_shot import ask_llm

        return partial(ask_llm, llm)
    return partial(answer_with, _scorer(*locate(model, "puzzle")))


def answer_with(scorer: Scorer, question: Question) -> Answer:
    chances = scorer.probabilities(question)
    # A tie goes by the options' text, so that their order cannot decide it.
    index = max(range(len(chances)), key=lambda at: (chances[at], question.choices[at]))
    return Answer(question.choices[index], index, chances)


@lru_cache(maxsize=2)
def _scorer(folder: Path, written_at: int) -> Scorer:
    manifest = load_manifest(folder, "puzzle")
    if manifest.method == "one-pass":
        from prosolve.puzzle.one_pass import OnePassScorer

        return OnePassScorer(folder, manifest.settings["max_tokens"])
    require("train", f"a model of the method '{manifest.method}'")
    from prosolve.training.puzzle.learning import load_model

    return load_model(folder, manifest)
