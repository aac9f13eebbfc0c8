"""Choosing how confident a reader must be to answer, on problems that it was not trained on."""

from dataclasses import replace
from pathlib import Path

from prosolve.lp.evaluation import Case, OptimumCase, score
from prosolve.runtime.folder import Manifest

WRONG_SHARE = 0.03
"""Under the 5% that is promised, since other problems will differ from these."""
LOWEST, HIGHEST = 0.93, 0.99
"""The floor is high because a reader is overconfident on problems unlike those it was tuned on."""
_FEWEST_ANSWERS = 50


def calibrate(folder: Path, manifest: Manifest, dev: dict[str, list[Case]]) -> Manifest:
    """The manifest with its threshold and its scores, which it also saves."""
    replace(manifest, least_confidence=0.0).save(folder)
    predictions = {name: [c.predict(True, folder) for c in cases] for name, cases in dev.items()}
    answers = [
        (prediction["confidence"], case.is_right(prediction))
        for name, cases in dev.items()
        for case, prediction in zip(cases, predictions[name], strict=True)
        if isinstance(case, OptimumCase) and prediction["confidence"] and not prediction["doubts"]
    ]
    scores = {
        f"{name} {measure}": round(value, 4)
        for name, cases in dev.items()
        for measure, value in score(cases, predictions[name]).items()
        if measure in ("declaration_accuracy", "optimum_accuracy")
    }
    manifest = replace(manifest, scores=scores, least_confidence=least_confidence(answers))
    manifest.save(folder)
    return manifest


def least_confidence(answers: list[tuple[float, bool]]) -> float:
    """The lowest threshold at which few enough of the (confidence, is right) answers are wrong."""
    if len(answers) < _FEWEST_ANSWERS:
        return LOWEST
    threshold, wrong = HIGHEST, 0
    for count, (confidence, is_right) in enumerate(sorted(answers, reverse=True), 1):
        wrong += not is_right
        if is_right and wrong <= WRONG_SHARE * count:
            threshold = confidence
    return round(min(max(threshold, LOWEST), HIGHEST), 3)
