"""From sets of questions to a trained model of any method, and from its folder back to it."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError
from transformers import set_seed

from prosolve.errors import InputError
from prosolve.puzzle.api import answer_with
from prosolve.puzzle.folds import assign_folds
from prosolve.puzzle.question import Question
from prosolve.puzzle.sources import Sets
from prosolve.runtime.folder import Manifest
from prosolve.training.puzzle.batches import Batches
from prosolve.training.puzzle.encoder import PairEncoder
from prosolve.training.puzzle.heads import BinaryHead, TripletHead
from prosolve.training.puzzle.model import ChoiceModel
from prosolve.training.puzzle.one_pass import OnePass
from prosolve.training.puzzle.settings import Settings
from prosolve.training.puzzle.text_to_text import TextToText
from prosolve.training.runs import loading
from prosolve.training.trainer import Schedule, fit

_MODELS: dict[str, type[ChoiceModel]] = {
    "binary": BinaryHead,
    "triplet": TripletHead,
    "kfold-triplet": TripletHead,
    "encoder": PairEncoder,
    "t5": TextToText,
    "one-pass": OnePass,
}
_KFOLD_FOLDS, _KFOLD_VALIDATION = 3, 20


def new_model(settings: Settings) -> ChoiceModel:
    set_seed(settings.seed)
    with loading(settings.base, f"a base for the method '{settings.method}'"):
        return _MODELS[settings.method](settings.base)


def load_model(folder: Path, manifest: Manifest) -> ChoiceModel:
    if manifest.method not in _MODELS:
        raise InputError(f"{folder} was trained by the unknown method '{manifest.method}'")
    try:
        with loading(folder, "a puzzle model"):
            model = _MODELS[manifest.method](str(folder))
            model.restore(folder)
    except SafetensorError:
        raise InputError(f"the weights in {folder} are damaged") from None
    return model.to("cuda" if torch.cuda.is_available() else "cpu").eval()


def learn(settings: Settings, sets: Sets, checkpoints: Path) -> ChoiceModel:
    if settings.method == "kfold-triplet":
        return _middle_of_folds(settings, sets, checkpoints)
    return _fitted(settings, sets, checkpoints)


def _fitted(settings: Settings, sets: Sets, checkpoints: Path) -> ChoiceModel:
    model = new_model(settings)
    model.prepare(question for own in sets for question in own)
    samples = [[sample for question in own for sample in model.samples(question)] for own in sets]
    if not samples[0]:
        raise InputError("no questions are left to train on")
    batches = Batches(model, [own for own in samples if own], settings)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, settings.learning_rate, weight_decay=0.0, fused=True)
    warmup = batches.steps // 20 if model.is_fine_tuned else 0
    falling_from = warmup if model.is_fine_tuned else batches.steps
    schedule = Schedule(batches.steps, warmup, falling_from, settings.seed, batches.parts)
    fit(model, optimizer, batches, schedule, checkpoints)
    return model.eval()


def _middle_of_folds(settings: Settings, sets: Sets, checkpoints: Path) -> ChoiceModel:
    """One model for each fold, ranked by validation accuracy over training loss."""
    folds = assign_folds(sets[0], _KFOLD_FOLDS, settings.seed)
    ranked = []
    for fold in range(_KFOLD_FOLDS):
        own = [question for question, at in zip(sets[0], folds, strict=True) if at == fold]
        groups = sorted({question.group for question in own})
        random.Random(settings.seed).shuffle(groups)
        own.sort(key=lambda question: groups.index(question.group))
        count = min(_KFOLD_VALIDATION, len(own) // 2)
        validation, rest = own[:count], own[count:]
        model = _fitted(settings, [rest, *sets[1:]], checkpoints / f"part-{fold}")
        model.prepare(validation)
        right = sum(q.is_right(answer_with(model, q).index) for q in validation)
        ranked.append((right / max(1, count) / _mean_loss(model, rest), fold, model))
    return sorted(ranked)[_KFOLD_FOLDS // 2][2]


@torch.no_grad()
def _mean_loss(model: ChoiceModel, questions: Sequence[Question]) -> float:
    batch = model.training_batch([s for question in questions for s in model.samples(question)])
    return max(float(model.losses(model.on_device(batch)).mean()), 1e-9)
