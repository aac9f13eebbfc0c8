"""The optimiser: Muon for weight matrices that start from scratch, and AdamW for the rest."""

from typing import Any

import torch
from torch import nn

_NARROWEST = 24  # A matrix with a shorter side is a classifier, which Muon does not suit.


class MixedOptimizer(torch.optim.Optimizer):
    def __init__(
        self, network: nn.Module, encoder: nn.Module, encoder_rate: float, head_rate: float
    ) -> None:
        trained = [weight for weight in network.parameters() if weight.requires_grad]
        pretrained = set(encoder.parameters())
        matrices = {
            layer.weight
            for layer in network.modules()
            if isinstance(layer, nn.Linear) and min(layer.weight.shape) >= _NARROWEST
        }
        # On the encoder too, Muon gains less per step than its cost on a CPU.
        matrices -= pretrained
        rest = [weight for weight in trained if weight not in matrices]
        self._parts: tuple[torch.optim.Optimizer, ...] = (
            torch.optim.Muon(
                [weight for weight in trained if weight in matrices],
                lr=head_rate,
                weight_decay=0.05,
                momentum=0.9,
                adjust_lr_fn="match_rms_adamw",
            ),
            torch.optim.AdamW(
                [
                    {"params": [w for w in rest if w in pretrained], "lr": encoder_rate},
                    {"params": [w for w in rest if w not in pretrained], "lr": head_rate},
                ],
                betas=(0.9, 0.98),
                fused=True,
            ),
        )
        super().__init__([group for part in self._parts for group in part.param_groups], {})

    def step(self, closure: Any = None) -> Any:
        # Resuming replaces the groups and the state, so the parts are pointed at them each time.
        groups = iter(self.param_groups)
        for part in self._parts:
            part.param_groups = [next(groups) for _ in part.param_groups]
            part.state = self.state
            part.step()
