"""The critic for one position at a time, inside compiled code."""

from typing import Any

import numpy as np
from torch import nn

from app.bots.v1.expert.features import WORD_BITS
from training.compiled import compiled
from training.critic_features import CRITIC_WORDS, write_critic_words
from training.game import Table, position_at
from training.ppo import REWARD_UNIT
from training.quick_network import Network, aligned, copy_layers, list_news
from training.vectors import list_positive, row_adder

CRITIC_WIDTHS = (192, 64)
_INPUTS = CRITIC_WORDS * WORD_BITS

_CRITIC = np.dtype(
    [
        ("first", np.float32, (_INPUTS + 1, CRITIC_WIDTHS[0])),
        ("second", np.float32, (CRITIC_WIDTHS[0] + 1, CRITIC_WIDTHS[1])),
        ("sums", np.float32, (4, CRITIC_WIDTHS[0])),
        ("hidden", np.float32, CRITIC_WIDTHS[1]),
        ("words", np.int32, (4, CRITIC_WORDS)),
        ("rows", np.int32, _INPUTS),
        ("factors", np.float32, _INPUTS),
        ("last", np.float32, (CRITIC_WIDTHS[1] + 1, 4)),
        ("told", np.uint16, CRITIC_WORDS),
    ]
)
_add_first, _add_second = map(row_adder, CRITIC_WIDTHS)


def quick_critic(critic: nn.Sequential) -> Any:
    critics = aligned(1, _CRITIC)
    copy_layers(critics[0], first=critic[0], second=critic[2], last=critic[4])
    return critics


@compiled
def write_values(net: Network, table: Table, values: Any) -> None:
    """The reward that each seat can expect."""
    write_critic_words(table, position_at(table), net.told)
    count, sums = list_news(net, table.turn, net.told), net.sums[table.turn]
    _add_first(sums, sums, net.first, net.rows, net.factors, count)
    count = list_positive(sums, net.rows, net.factors)
    _add_second(net.hidden, net.second[-1], net.second, net.rows, net.factors, count)
    count = list_positive(net.hidden, net.rows, net.factors)
    for step in range(4):
        value = net.last[-1, step]
        for place in range(count):
            value += net.factors[place] * net.last[net.rows[place], step]
        values[(table.turn + step) % 4] = REWARD_UNIT * value
