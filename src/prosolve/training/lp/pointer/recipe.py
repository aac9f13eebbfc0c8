"""From files of problems to a finished pointer model folder."""

import hashlib
import json
import os
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

from tokenizers import Tokenizer, pre_tokenizers
from transformers import AutoTokenizer, set_seed

from prosolve.errors import InputError
from prosolve.lp.evaluation import load_cases
from prosolve.runtime.folder import Manifest
from prosolve.runtime.onnx import TOKENIZER
from prosolve.training.card import write_card
from prosolve.training.lp.calibration import calibrate
from prosolve.training.lp.pointer.batches import Batches
from prosolve.training.lp.pointer.export import export_network
from prosolve.training.lp.pointer.network import PointerNetwork
from prosolve.training.lp.sources import load_examples, source_name
from prosolve.training.trainer import Schedule, fit


@dataclass(frozen=True, slots=True)
class Settings:
    base: str = "sentence-transformers/all-MiniLM-L12-v2"
    steps: int = 5000
    seed: int = 0
    batch_size: int = 8
    encoder_rate: float = 1.5e-4
    head_rate: float = 1.5e-3
    drill_steps: int = 1200
    """Opening steps on generated problems alone: structure is learned early, and wording late."""
    generated_share: float = 0.12
    """The share of generated problems after the drill."""


def train_pointer(train: list[Path], dev: list[Path], out: Path, settings: Settings) -> Manifest:
    examples, sources = load_examples(train)
    dev_cases = {source_name(path): load_cases(path) for path in dev}
    manifest = Manifest("lp", "pointer", settings.base, asdict(settings), sources)
    out.parent.mkdir(parents=True, exist_ok=True)

    set_seed(settings.seed)
    try:
        tokenizer, network = _load_tokenizer(settings.base), PointerNetwork(settings.base)
    except (OSError, ValueError, TypeError) as error:
        reason = str(error).splitlines()[0]
        raise InputError(
            f"{settings.base} cannot be loaded as a BERT-like encoder: {reason}"
        ) from None
    drill = min(settings.drill_steps, settings.steps // 3)
    batches = Batches(
        tokenizer,
        examples,
        steps=settings.steps,
        size=settings.batch_size,
        drill=drill,
        generated=settings.generated_share,
        seed=settings.seed,
    )
    checkpoints = _checkpoint_folder(manifest, out)
    print(f"Training on {len(examples)} problems; checkpoints go to {checkpoints}", file=sys.stderr)
    schedule = Schedule(
        settings.steps, drill, settings.encoder_rate, settings.head_rate, settings.seed
    )
    if not fit(network, network.tagger.encoder, batches, schedule, checkpoints):
        return manifest

    # Built beside its place and then moved, so that a half-written folder is never seen there.
    with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
        folder = Path(scratch) / "model"
        folder.mkdir()
        tokenizer.save(str(folder / TOKENIZER), pretty=False)
        export_network(network, folder)
        manifest = calibrate(folder, manifest, dev_cases)
        write_card(folder, manifest)
        if out.exists():
            out.rmdir()
        folder.rename(out)
    return manifest


def _load_tokenizer(base: str) -> Tokenizer:
    tokenizer = AutoTokenizer.from_pretrained(base).backend_tokenizer
    tokenizer.no_truncation()
    tokenizer.no_padding()
    # "3x" and "x1" must come apart, since a number and a name cannot share a token.
    splitters = [tokenizer.pre_tokenizer, pre_tokenizers.Digits()]
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(splitters)
    return tokenizer


def _checkpoint_folder(manifest: Manifest, out: Path) -> Path:
    """Named after the run's settings, data and destination, so that only the same run resumes."""
    run = json.dumps([asdict(manifest), str(out.resolve())])
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "prosolve"
    return cache / f"lp-pointer-{hashlib.sha256(run.encode()).hexdigest()[:12]}"
