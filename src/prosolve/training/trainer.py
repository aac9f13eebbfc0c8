"""The one training loop: transformers' Trainer, given a network and a stream of batches."""

import math
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import nn
from torch.utils.data import Dataset
from tqdm import tqdm
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainingArguments

from prosolve.errors import ProsolveError
from prosolve.training.runs import is_main_process

_CHECKPOINT_STEPS = 100


@dataclass(frozen=True, slots=True)
class Schedule:
    steps: int
    warmup_steps: int
    falling_from: int
    """The step at which the learning rates start their fall to zero."""
    seed: int
    parts: int = 1
    """How many batches make one step. The processes share them out."""


def process_count() -> int:
    return int(os.environ.get("WORLD_SIZE", 1))


def fit(
    network: nn.Module,
    optimizer: torch.optim.Optimizer,
    batches: Dataset[Any],
    schedule: Schedule,
    checkpoints: Path,
) -> None:
    """Trains `network` in place, from the last checkpoint if there is one.

    Each item of `batches` is a whole batch: the keyword arguments of one call to the network.
    """
    on_gpu = torch.cuda.is_available()
    arguments = TrainingArguments(
        output_dir=str(checkpoints),
        max_steps=schedule.steps,
        per_device_train_batch_size=1,
        gradient_accumulation_steps=max(1, schedule.parts // process_count()),
        train_sampling_strategy="sequential",
        warmup_steps=schedule.warmup_steps,
        lr_scheduler_type="warmup_stable_decay",
        lr_scheduler_kwargs={
            "num_decay_steps": schedule.steps - schedule.falling_from,
            "decay_type": "linear",
        },
        seed=schedule.seed,
        use_cpu=not on_gpu,
        # Where the processor lacks bf16 it is emulated, and slower than fp32.
        bf16=torch.cuda.is_bf16_supported() if on_gpu else torch.cpu._is_avx512_bf16_supported(),
        save_steps=_CHECKPOINT_STEPS,
        save_total_limit=2,
        logging_steps=min(50, schedule.steps),
        logging_nan_inf_filter=False,
        remove_unused_columns=False,
        dataloader_pin_memory=on_gpu,
        disable_tqdm=True,
        report_to="none",
    )
    trainer = Trainer(
        network,
        arguments,
        data_collator=_only_item,
        train_dataset=batches,
        optimizers=(optimizer, None),
        callbacks=[_Progress()],
    )
    trainer.remove_callback(PrinterCallback)
    trainer.train(resume_from_checkpoint=_last_whole_checkpoint(checkpoints))
    trainer.accelerator.wait_for_everyone()


def _last_whole_checkpoint(checkpoints: Path) -> str | None:
    """The state file is written last, so a checkpoint that was cut short has none."""
    folders = [state.parent for state in checkpoints.glob("checkpoint-*/trainer_state.json")]
    return str(max(folders, key=lambda f: int(f.name.split("-")[1]))) if folders else None


def _only_item(items: list[Any]) -> Any:
    return items[0]


class _Progress(TrainerCallback):
    """Shows progress on standard error, and stops a run whose loss is no longer finite."""

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        interval = 1 if sys.stderr.isatty() else 60
        self._bar = tqdm(
            total=state.max_steps,
            initial=state.global_step,
            mininterval=interval,
            maxinterval=interval,
            disable=not is_main_process(),
        )

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._bar.update()

    def on_log(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        if (loss := kwargs["logs"].get("loss")) is not None:
            if not math.isfinite(loss):
                raise ProsolveError(f"the loss is {loss} at step {state.global_step}")
            self._bar.set_postfix(loss=f"{loss:.3f}", refresh=False)

    def on_train_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._bar.close()
