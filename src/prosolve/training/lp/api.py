"""The Python call behind `prosolve lp train`."""

from collections.abc import Sequence
from pathlib import Path

from prosolve.errors import InputError
from prosolve.files import Location
from prosolve.runtime.folder import Manifest
from prosolve.training.runs import check_run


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
    check_run(out, max_steps, seed)
    from prosolve.training.lp.pointer.recipe import Settings, train_pointer

    defaults = Settings()
    settings = Settings(base or defaults.base, max_steps or defaults.steps, seed)
    return train_pointer(list(map(Path, train)), list(map(Path, dev)), Path(out), settings)
