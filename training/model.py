"""The policy and its critic in torch. Products are in bfloat16 where the processor has it."""

from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from app.bots.v1.expert.features import CARD_WORDS, POSITION_WORDS, WORD_BITS
from training.critic_features import CRITIC_WORDS, HIDDEN_FACTS

# Without the processor's own bfloat16 instructions, float32 is many times faster.
FAST = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
_BYTE_BITS = torch.tensor(
    [[byte >> bit & 1 for bit in range(8)] for byte in range(256)], dtype=FAST
)


def unpack(words: Any) -> Tensor:
    """One input for each bit. Rows are padded, since each new shape costs a kernel compilation."""
    step = 32 if len(words) <= 1024 else 256
    rows = np.zeros((-(-len(words) // step) * step, words.shape[1] * 2), np.int32)
    rows[: len(words)] = words.view(np.uint8)
    return _BYTE_BITS.index_select(0, torch.from_numpy(rows).view(-1)).view(len(rows), -1)


class Dense(nn.Linear):
    def __init__(self, inputs: int, outputs: int, gain: float = 1.0) -> None:
        super().__init__(inputs, outputs)
        nn.init.normal_(self.weight, std=gain * (2 / inputs) ** 0.5)
        nn.init.zeros_(self.bias)

    def forward(self, inputs: Tensor) -> Tensor:
        return functional.linear(inputs, self.weight.to(FAST), self.bias.to(FAST))


def stack(*widths: int) -> nn.Sequential:
    layers: list[nn.Module] = []
    for inputs, outputs in pairwise(widths):
        layers += [Dense(inputs, outputs), nn.ReLU(inplace=True)]
    return nn.Sequential(*layers)


class Spread(torch.autograd.Function):
    """Copies each position's row to its cards. Torch's own gradient for this is far slower."""

    @staticmethod
    def forward(context: Any, rows: Tensor, owners: Tensor) -> Tensor:
        context.owners, context.count = owners, len(rows)
        return rows.index_select(0, owners)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        counts = torch.bincount(context.owners, minlength=context.count)
        starts = counts.cumsum(0) - counts
        return functional.embedding_bag(
            torch.arange(len(gradient)), gradient, starts, mode="sum"
        ), None


class Policy(nn.Module):
    """Sums up the position once, adds each card's own facts, and scores the card."""

    def __init__(
        self,
        trunk: tuple[int, ...],
        head: tuple[int, ...],
        plain: bool,
        words: tuple[int, int] = (POSITION_WORDS, CARD_WORDS),
    ) -> None:
        super().__init__()
        self.plain = plain
        self.trunk = stack(words[0] * WORD_BITS, *trunk)
        self.context = Dense(trunk[-1], head[0], gain=0.7)
        self.card = Dense(words[1] * WORD_BITS, head[0], gain=0.7)
        self.head = stack(*head)
        self.score = Dense(head[-1], 1, gain=0.05)
        self.guess = Dense(trunk[-1], len(HIDDEN_FACTS) + 4, gain=0.1)
        """Training's side task: guess the hidden hands, and each seat's reward."""

    def forward(self, positions: Any, cards: Any, counts: Any) -> tuple[Tensor, Tensor]:
        """Each card's score, and each position's summary. `counts` is the cards a position."""
        summary, facts = self.trunk(unpack(positions)), unpack(cards)
        owners = np.full(len(facts), len(counts) - 1)
        owners[: len(cards)] = np.repeat(np.arange(len(counts)), counts)
        spread = Spread.apply(self.context(summary), torch.from_numpy(owners))  # type: ignore[no-untyped-call]
        joined = self.card(facts).add_(spread).relu_()
        return self.score(self.head(joined))[: len(cards), 0].float(), summary

    def scores(self, positions: Any, cards: Any, counts: Any) -> Any:
        return self(positions, cards, counts)[0].numpy()


def critic(widths: tuple[int, ...]) -> nn.Sequential:
    """Predicts each seat's reward, counted from the seat on turn."""
    return stack(CRITIC_WORDS * WORD_BITS, *widths).append(Dense(widths[-1], 4, gain=0.1))
