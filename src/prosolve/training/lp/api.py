"""The Python call behind `prosolve lp train`."""

import importlib.util
from collections.abc import Sequence
from pathlib import Path

from prosolve.errors import InputError, ProsolveError
from prosolve.lp.api import Location
from prosolve.runtime.folder import Manifest

_TRAINING_PACKAGES = ("torch", "transformers", "accelerate", "onnx")


def train(
    train: Sequence[Location],
    dev: Sequence[Location],
    out: Location,
    *,
    method: str = "pointer",
    base: str | None = None,
    max_steps: int | None = None,
    seed: int = 0,
) -> Manifest:
    """Trains a reader, and writes its model folder to `out`.

    `train` and `dev` list files of NL4Opt records, files of marked problems, or folders of the
    latter. A run that was stopped goes on from its last checkpoint when it is started again.
    """
    if method != "pointer":
        raise InputError(f"unknown method '{method}': the only one is 'pointer'")
    if max_steps is not None and max_steps < 1:
        raise InputError(f"the number of steps must be 1 or more, not {max_steps}")
    if not 0 <= seed < 2**32:
        raise InputError(f"the seed must be from 0 to {2**32 - 1}, not {seed}")
    if Path(out).exists() and any(Path(out).iterdir()):
        raise InputError(f"{out} is not empty: remove it, or choose another folder")
    if not all(map(importlib.util.find_spec, _TRAINING_PACKAGES)):
        raise ProsolveError('training needs an extra: in a clone, run pip install ".[train]"')
    from prosolve.training.lp.pointer.recipe import Settings, train_pointer

    defaults = Settings()
    settings = Settings(base or defaults.base, max_steps or defaults.steps, seed)
    return train_pointer(list(map(Path, train)), list(map(Path, dev)), Path(out), settings)
