"""The Python calls behind `prosolve puzzle train` and `prosolve puzzle cv`."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from prosolve.errors import InputError
from prosolve.files import Location
from prosolve.puzzle.formats import load_questions
from prosolve.puzzle.sources import load_sets
from prosolve.runtime.folder import Manifest
from prosolve.training.puzzle.settings import choose_settings
from prosolve.training.runs import check_run

Files = Location | Sequence[Location]


def train(
    train: Files,
    out: Location,
    *,
    method: str,
    base: str | None = None,
    with_sets: Files = (),
    hold_out: Files = (),
    batch_size: int | None = None,
    learning_rate: float | None = None,
    epochs: float | None = None,
    max_steps: int | None = None,
    seed: int = 0,
) -> Manifest:
    """Trains a model, and writes its folder to `out`.

    Each file of `with_sets` gets as large a share of every batch as `train` does. Questions that
    overlap one in `hold_out` are dropped. A run that was stopped goes on when it is started again.
    """
    settings = choose_settings(
        method,
        base,
        batch_size=batch_size,
        learning_rate=learning_rate,
        epochs=epochs,
        max_steps=max_steps,
        seed=seed,
    )
    check_run(out, max_steps, seed)
    sets, sources = load_sets(_paths(train), _paths(with_sets))
    held_out = [question for path in _paths(hold_out) for question in load_questions(path)]
    from prosolve.training.puzzle.recipe import train_folder

    return train_folder(settings, sets, sources, held_out, Path(out))


def cross_validate(
    train: Files,
    *,
    method: str,
    base: str | None = None,
    with_sets: Files = (),
    folds: int = 5,
    repeats: int | None = None,
    batch_sizes: Sequence[int] = (),
    learning_rates: Sequence[float] = (),
    epochs: float | None = None,
    max_steps: int | None = None,
    seed: int = 0,
) -> list[dict[str, Any]]:
    """The scores for each batch size with each learning rate, the best first.

    `repeats` is the number of seeds: by default 3 for `encoder`, as in its paper, and otherwise 1.
    """
    grid = [
        choose_settings(
            method,
            base,
            batch_size=size,
            learning_rate=rate,
            epochs=epochs,
            max_steps=max_steps,
            seed=seed,
        )
        for size in list[int | None](batch_sizes) or [None]
        for rate in list[float | None](learning_rates) or [None]
    ]
    if repeats is not None and repeats < 1:
        raise InputError(f"the number of repeats must be 1 or more, not {repeats}")
    check_run(None, max_steps, seed)
    sets, sources = load_sets(_paths(train), _paths(with_sets))
    from prosolve.training.puzzle.recipe import cross_validate_grid

    repeats = repeats or (3 if method == "encoder" else 1)
    scores = cross_validate_grid(grid, sets, sources, folds, repeats)
    return sorted(scores, key=lambda own: -own["overall"])


def _paths(files: Files) -> list[Path]:
    return [Path(files)] if isinstance(files, str | PathLike) else list(map(Path, files))
