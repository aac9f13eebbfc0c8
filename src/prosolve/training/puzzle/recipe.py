"""From files of questions to a model folder, or to cross-validated scores."""

import json
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from prosolve.puzzle.api import answer_with
from prosolve.puzzle.baseline import OptionsOnly
from prosolve.puzzle.folds import assign_folds
from prosolve.puzzle.metrics import score
from prosolve.puzzle.question import Question
from prosolve.puzzle.sources import Sets, without_overlap, without_overlong
from prosolve.puzzle.traces import Traces
from prosolve.runtime.folder import Manifest
from prosolve.training.card import write_card
from prosolve.training.puzzle.learning import learn, new_model
from prosolve.training.puzzle.settings import Settings
from prosolve.training.runs import checkpoint_folder, is_main_process, new_folder, tell


def train_folder(
    settings: Settings, sets: Sets, sources: dict[str, Any], held_out: list[Question], out: Path
) -> Manifest:
    out.parent.mkdir(parents=True, exist_ok=True)
    sets, overlaps = without_overlap(sets, held_out)
    sets, overlong, max_tokens = _fitting(settings, sets)
    noted = {"max_tokens": max_tokens, "dropped_overlaps": overlaps, "dropped_overlong": overlong}
    manifest = Manifest("puzzle", settings.method, settings.base, asdict(settings) | noted, sources)
    kept = [[question.id for question in own] for own in sets]
    checkpoints = checkpoint_folder("puzzle", [asdict(manifest), kept, str(out.resolve())])
    if held_out:
        tell(f"Dropped {overlaps} training questions that overlap those held out")
    tell(f"Training on {sum(map(len, sets))} questions; checkpoints go to {checkpoints}")
    model = learn(settings, sets, checkpoints)
    if is_main_process():
        with new_folder(out) as folder:
            model.save(folder)
            Traces.of(sets).save(folder)
            manifest.save(folder)
            write_card(folder, manifest)
        shutil.rmtree(checkpoints)
    return manifest


def cross_validate_grid(
    grid: Sequence[Settings], sets: Sets, sources: dict[str, Any], folds: int, repeats: int
) -> Iterator[dict[str, Any]]:
    """Every setting and seed gets the same folds, so that their scores can be compared."""
    sets, overlong, _ = _fitting(grid[0], sets)
    questions, fold_of = sets[0], assign_folds(sets[0], folds)
    splits, overlaps, baseline = [], 0, dict[int, int]()
    for fold in range(folds):
        scored = {at: question for at, question in enumerate(questions) if fold_of[at] == fold}
        rest = [question for at, question in enumerate(questions) if at not in scored]
        trained, dropped = without_overlap([rest, *sets[1:]], list(scored.values()))
        splits.append((trained, scored))
        overlaps += dropped
        options_only = OptionsOnly.fit(rest)
        baseline |= {at: options_only.pick(question) for at, question in scored.items()}
    for settings in grid:
        runs = []
        for seed in range(settings.seed, settings.seed + repeats):
            picks: dict[int, int] = {}
            for fold, (trained, scored) in enumerate(splits):
                tell(f"Seed {seed}, fold {fold + 1} of {folds}")
                seeded = replace(settings, seed=seed)
                run = [asdict(seeded), sources, len(questions), fold, folds]
                made = _picks(seeded, trained, list(scored.values()), checkpoint_folder("cv", run))
                picks |= dict(zip(scored, made, strict=True))
            runs.append([picks[at] for at in range(len(questions))])
        yield {
            "batch_size": settings.batch_size,
            "learning_rate": settings.learning_rate,
            **score(questions, runs, [baseline[at] for at in range(len(questions))]),
            "overall_by_seed": [score(questions, [run], None)["overall"] for run in runs],
            "dropped_overlaps": overlaps,
            "dropped_overlong": overlong,
        }


def _fitting(settings: Settings, sets: Sets) -> tuple[Sets, int, int]:
    """The questions that fit the model, how many did not, and its limit."""
    model = new_model(settings)
    sets, overlong = without_overlong(sets, model.check)
    if overlong:
        tell(f"Dropped {overlong} helping questions of over {model.max_tokens} word pieces")
    return sets, overlong, model.max_tokens


def _picks(settings: Settings, sets: Sets, scored: list[Question], folder: Path) -> list[int]:
    """A finished fold leaves only its picks behind, so a stopped run does not repeat it."""
    saved = folder / "picks.json"
    if saved.is_file():
        return list(json.loads(saved.read_bytes()))
    model = learn(settings, sets, folder / "checkpoints")
    model.prepare(scored)
    picks = [answer_with(model, question).index for question in scored]
    if is_main_process():
        saved.with_suffix(".part").write_text(json.dumps(picks))
        saved.with_suffix(".part").replace(saved)
        shutil.rmtree(folder / "checkpoints")
    return picks
