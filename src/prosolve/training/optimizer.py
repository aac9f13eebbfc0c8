"""The optimiser: Muon for weight matrices that start from scratch, and AdamW for the rest."""

from typing import Any

import torch
from torch import Tensor, nn

_NARROWEST = 24  # A matrix with a shorter side is a classifier, which Muon does not suit.
_MOMENTUM, _WEIGHT_DECAY = 0.9, 0.05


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
            _Muon([weight for weight in trained if weight in matrices], {"lr": head_rate}),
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


class _Muon(torch.optim.Optimizer):
    """PyTorch's own Muon always works in bf16, which is 30 times slower on a CPU that lacks it."""

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for weight in group["params"]:
            if weight.grad is None:
                continue
            mean = self.state[weight].setdefault("mean", torch.zeros_like(weight))
            mean.lerp_(weight.grad, 1 - _MOMENTUM)
            update = _orthogonalised(weight.grad.lerp(mean, _MOMENTUM))
            # Scaled to the size of an AdamW update, so that one rate serves both.
            rate = group["lr"] * 0.2 * max(weight.shape) ** 0.5
            weight.mul_(1 - group["lr"] * _WEIGHT_DECAY).sub_(update, alpha=rate)


def _orthogonalised(matrix: Tensor) -> Tensor:
    """Five Newton-Schulz steps, which bring every singular value near 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        polynomial = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, polynomial, matrix, beta=3.4445)
    return matrix
