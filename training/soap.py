"""SOAP (Vyas et al., 2024): Adam, run in the eigenbasis of each matrix's gradients.

The features are strongly correlated, which Adam alone copes with badly. This version is cut down
for one core: it samples the statistics, refreshes the bases seldom and rotates in bfloat16.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

from training.model import FAST

MOMENTUM, SQUARES_MEMORY, STATISTICS_MEMORY = 0.9, 0.99, 0.98
SAMPLE_EVERY, REFRESH_EVERY = 3, 60


class Soap(torch.optim.Optimizer):
    def __init__(self, parameters: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(parameters, {"lr": 0.0, "weight_decay": weight_decay})

    def step(self, closure: Any = None) -> Any:
        with torch.no_grad():
            for group in self.param_groups:
                for weights in group["params"]:
                    if weights.grad is not None:
                        direction = _direction(weights.grad, self.state[weights])
                        weights.mul_(1 - group["lr"] * group["weight_decay"])
                        weights.sub_(direction, alpha=group["lr"])


def _direction(gradient: Tensor, state: dict[str, Any]) -> Tensor:
    if not state:
        state.update(steps=0, mean=torch.zeros_like(gradient), squares=torch.zeros_like(gradient))
    is_matrix = gradient.dim() == 2
    if is_matrix:
        gradient = gradient.to(FAST)
        _follow_bases(gradient, state)
        left, right = state["left"].to(FAST), state["right"].to(FAST)
        gradient = (left.T @ gradient @ right).float()
    state["steps"] += 1
    mean = state["mean"].lerp_(gradient, 1 - MOMENTUM)
    squares = state["squares"].lerp_(gradient.square(), 1 - SQUARES_MEMORY)
    correction = (1 - SQUARES_MEMORY ** state["steps"]) ** 0.5 / (1 - MOMENTUM ** state["steps"])
    direction: Tensor = (mean / squares.add(1e-20).sqrt_()).mul_(correction)
    return left @ direction.to(FAST) @ right.T if is_matrix else direction


def _follow_bases(gradient: Tensor, state: dict[str, Any]) -> None:
    steps = state["steps"]
    if steps % SAMPLE_EVERY:
        return
    for name, side in (("rows", gradient), ("columns", gradient.T)):
        product = (side @ side.T).float()
        state[name] = state[name].lerp_(product, 1 - STATISTICS_MEMORY) if steps else product
    if steps % REFRESH_EVERY == 0 or steps < REFRESH_EVERY // 2:
        left, right = _eigenvectors(state["rows"]), _eigenvectors(state["columns"])
        if steps:
            turn_left, turn_right = left.T @ state["left"], state["right"].T @ right
            state["mean"] = turn_left @ state["mean"] @ turn_right
            state["squares"] = turn_left.square() @ state["squares"] @ turn_right.square()
        state["left"], state["right"] = left, right


def _eigenvectors(statistics: Tensor) -> Tensor:
    # Inputs that are never set leave rows of zeros, on which the solver can fail to converge.
    jitter = torch.diag(torch.linspace(1e-7, 2e-7, len(statistics)))
    vectors: Tensor = torch.linalg.eigh(statistics / (statistics.trace() + 1e-30) + jitter)[1]
    return vectors.contiguous()
