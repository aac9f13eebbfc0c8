"""What every training run shares: its checks, its checkpoints and the folder that it leaves."""

import hashlib
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from prosolve.errors import InputError
from prosolve.extras import require
from prosolve.files import Location


def check_run(out: Location | None, max_steps: int | None, seed: int) -> None:
    if max_steps is not None and max_steps < 1:
        raise InputError(f"the number of steps must be 1 or more, not {max_steps}")
    if not 0 <= seed < 2**32:
        raise InputError(f"the seed must be from 0 to {2**32 - 1}, not {seed}")
    if out is not None and Path(out).exists() and any(Path(out).iterdir()):
        raise InputError(f"{out} is not empty: remove it, or choose another folder")
    require("train", "training")


def is_main_process() -> bool:
    """Under `accelerate launch`, this is the one that prints and saves."""
    return os.environ.get("RANK", "0") == "0"


def tell(message: str) -> None:
    if is_main_process():
        print(message, file=sys.stderr)


def checkpoint_folder(name: str, run: Any) -> Path:
    """Named after all that `run` says of its settings and data, so that only it resumes there."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "prosolve"
    return cache / f"{name}-{hashlib.sha256(json.dumps(run).encode()).hexdigest()[:12]}"


def source_name(path: Path) -> str:
    """Enough of a path to tell sources apart, without the user's own folders."""
    return "/".join(path.resolve().parts[-2:])


@contextmanager
def new_folder(out: Path) -> Iterator[Path]:
    """Built beside its place and then moved, so that a half-written folder is never seen there."""
    with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
        folder = Path(scratch) / "model"
        folder.mkdir()
        yield folder
        if out.exists():
            out.rmdir()
        folder.rename(out)


@contextmanager
def loading(base: Location, kind: str) -> Iterator[None]:
    """Turns a failure to load a pretrained model into one line."""
    try:
        yield
    except (OSError, ValueError, TypeError) as error:
        reason = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise InputError(f"{base} cannot be loaded as {kind}: {reason}") from None
