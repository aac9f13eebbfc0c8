"""From files of problems to a finished pointer model folder."""

from dataclasses import asdict, dataclass
from pathlib import Path

from tokenizers import Tokenizer, pre_tokenizers
from transformers import AutoTokenizer, set_seed

from prosolve.lp.evaluation import load_cases
from prosolve.runtime.folder import Manifest
from prosolve.runtime.onnx import TOKENIZER, without_limits
from prosolve.training.card import write_card
from prosolve.training.lp.calibration import calibrate
from prosolve.training.lp.example import Example
from prosolve.training.lp.generator import generate
from prosolve.training.lp.marks import parse_problems
from prosolve.training.lp.pointer.batches import Batches
from prosolve.training.lp.pointer.export import export_network
from prosolve.training.lp.pointer.network import PointerNetwork
from prosolve.training.lp.pointer.wording import fit_wording
from prosolve.training.lp.sources import load_examples
from prosolve.training.optimizer import MixedOptimizer
from prosolve.training.runs import (
    checkpoint_folder,
    is_main_process,
    loading,
    new_folder,
    source_name,
    tell,
)
from prosolve.training.trainer import Schedule, fit

_WARMUP_STEPS = 150


@dataclass(frozen=True, slots=True)
class Settings:
    base: str = "sentence-transformers/all-MiniLM-L12-v2"
    steps: int = 4600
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
    with loading(settings.base, "a BERT-like encoder"):
        tokenizer, network = _load_tokenizer(settings.base), PointerNetwork(settings.base)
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
    checkpoints = checkpoint_folder("lp-pointer", [asdict(manifest), str(out.resolve())])
    tell(f"Training on {len(examples)} problems; checkpoints go to {checkpoints}")
    encoder = network.tagger.encoder
    optimizer = MixedOptimizer(network, encoder, settings.encoder_rate, settings.head_rate)
    schedule = Schedule(settings.steps, min(_WARMUP_STEPS, drill), drill, settings.seed)
    fit(network, optimizer, batches, schedule, checkpoints)
    if is_main_process():
        with new_folder(out) as folder:
            tokenizer.save(str(folder / TOKENIZER), pretty=False)
            export_network(network, folder)
            fit_wording(examples + _generated(settings, len(examples)), folder, settings.seed)
            manifest = calibrate(folder, manifest, dev_cases)
            write_card(folder, manifest)
    return manifest


def _generated(settings: Settings, written: int) -> list[Example]:
    seeds = range(round(written * settings.generated_share))
    return [example for n in seeds for example in parse_problems(generate(settings.seed + n))]


def _load_tokenizer(base: str) -> Tokenizer:
    tokenizer = without_limits(AutoTokenizer.from_pretrained(base).backend_tokenizer)
    # "3x" and "x1" must come apart, since a number and a name cannot share a token.
    splitters = [tokenizer.pre_tokenizer, pre_tokenizers.Digits()]
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(splitters)
    return tokenizer
