"""Muon: momentum whose update is made orthogonal (K. Jordan and others, 2024).

PyTorch's own always works in bf16, which is many times slower on processors without it, and
takes one matrix at a time.
"""

from collections import defaultdict
from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM = 0.95


def orthogonalize(x: Tensor) -> Tensor:
    """Moves the singular values of [matrices, short, long] towards 1, by Newton-Schulz steps."""
    x = x / (x.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor], weight_decay: float, dtype: torch.dtype) -> None:
        super().__init__(matrices, {"lr": 0.0, "weight_decay": weight_decay})
        self.dtype = dtype

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        by_shape: dict[torch.Size, list[tuple[Tensor, Tensor]]] = defaultdict(list)
        for weight in group["params"]:
            velocity = self.state[weight].setdefault("velocity", torch.zeros_like(weight))
            update = weight.grad.lerp(velocity.lerp_(weight.grad, 1 - MOMENTUM), MOMENTUM)
            pair = (weight.T, update.T) if weight.shape[0] > weight.shape[1] else (weight, update)
            by_shape[pair[0].shape].append(pair)
        for shape, pairs in by_shape.items():
            updates = orthogonalize(torch.stack([update for _, update in pairs]).to(self.dtype))
            weights = [weight for weight, _ in pairs]
            torch._foreach_mul_(weights, 1 - group["lr"] * group["weight_decay"])
            # This scale gives the update AdamW's size, so that both share one rate.
            torch._foreach_add_(weights, list(updates.float()), alpha=-group["lr"] * 0.2 * shape[1] ** 0.5)
