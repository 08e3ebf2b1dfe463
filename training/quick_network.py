"""The policy for one position at a time, inside compiled code.

Playouts need a hundred decisions for each label. Most inputs are as they were at the seat's last
decision and most units are off, so this adds up only the rows that count.
"""

from typing import Any

import numpy as np
from torch import nn

from app.bots.v1.expert.features import WORD_BITS
from app.bots.v2.expert.features import CARD_WORDS, POSITION_WORDS
from training.compiled import compiled
from training.model import Policy
from training.vectors import list_positive, row_adder

TRUNK, HEAD = (256, 128), (96, 48)
_INPUTS, _FACTS = POSITION_WORDS * WORD_BITS, CARD_WORDS * WORD_BITS
_CACHE_LINE = 64

NETWORK = np.dtype(
    [
        # Each layer has a row for each input, and its biases as a last row.
        ("first", np.float32, (_INPUTS + 1, TRUNK[0])),
        ("second", np.float32, (TRUNK[0] + 1, TRUNK[1])),
        ("context", np.float32, (TRUNK[1] + 1, HEAD[0])),
        ("card", np.float32, (_FACTS + 1, HEAD[0])),
        ("head", np.float32, (HEAD[0] + 1, HEAD[1])),
        ("score", np.float32, HEAD[1]),
        # For each seat, the words of its last position and the first layer's sums for them.
        ("words", np.int32, (4, 32)),
        ("sums", np.float32, (4, TRUNK[0])),
        ("summary", np.float32, TRUNK[1]),
        ("shared", np.float32, HEAD[0]),
        ("joined", np.float32, HEAD[0]),
        ("hidden", np.float32, HEAD[1]),
        ("rows", np.int32, _INPUTS + WORD_BITS),
        ("factors", np.float32, _INPUTS + WORD_BITS),
        ("scores", np.float32, 16),
    ]
)
Network = Any
"""A record of type `NETWORK`."""


def aligned(count: int, kind: Any) -> Any:
    """Zeroed records. Rows that straddle cache lines would take twice as long to read."""
    room = np.zeros(count * kind.itemsize + _CACHE_LINE, np.uint8)
    start = -room.ctypes.data % _CACHE_LINE
    return room[start : start - _CACHE_LINE].view(kind)


def copy_layers(network: Network, **layers: nn.Module) -> None:
    for name, layer in layers.items():
        state = layer.state_dict()
        network[name][:-1], network[name][-1] = state["weight"].numpy().T, state["bias"].numpy()
    network["sums"] = network["first"][-1]


def quick_networks(*policies: Policy) -> Any:
    networks = aligned(len(policies), NETWORK)
    for network, policy in zip(networks, policies, strict=True):
        trunk = {"first": policy.trunk[0], "second": policy.trunk[2]}
        copy_layers(network, **trunk, context=policy.context, card=policy.card, head=policy.head[0])
        network["score"] = policy.score.weight.detach().numpy()[0]
    return networks


_add_first, _add_second, _add_joined, _add_hidden = map(row_adder, TRUNK + HEAD)


@compiled
def _list_changes(net: Network, count: int, place: int, word: int, before: int) -> int:
    changed = word ^ before
    while changed:
        bit = (changed & -changed).bit_length() - 1
        changed &= changed - 1
        net.rows[np.uint64(count)] = WORD_BITS * place + bit
        net.factors[np.uint64(count)] = 2 * (word >> bit & 1) - 1
        count += 1
    return count


@compiled
def list_news(net: Network, seat: int, words: Any) -> int:
    """List the inputs that differ from the seat's last, and give their count."""
    count = 0
    for place, word in enumerate(words):
        count = _list_changes(net, count, place, int(np.int64(word)), net.words[seat, place])
        net.words[seat, place] = word
    return count


@compiled
def see_position(net: Network, seat: int, words: tuple[int, ...]) -> None:
    count, sums = list_news(net, seat, words), net.sums[seat]
    _add_first(sums, sums, net.first, net.rows, net.factors, count)
    count = list_positive(sums, net.rows, net.factors)
    _add_second(net.summary, net.second[-1], net.second, net.rows, net.factors, count)
    count = list_positive(net.summary, net.rows, net.factors)
    _add_joined(net.shared, net.context[-1], net.context, net.rows, net.factors, count)


@compiled
def score_card(net: Network, words: tuple[int, ...]) -> float:
    """In the position last seen."""
    net.rows[0], net.factors[0], count = _FACTS, 1, 1
    for place, word in enumerate(words):
        count = _list_changes(net, count, place, word, 0)
    _add_joined(net.joined, net.shared, net.card, net.rows, net.factors, count)
    count = list_positive(net.joined, net.rows, net.factors)
    _add_hidden(net.hidden, net.head[-1], net.head, net.rows, net.factors, count)
    score = np.float32(0)
    for place in range(list_positive(net.hidden, net.rows, net.factors)):
        score += net.factors[place] * net.score[np.uint32(net.rows[place])]
    return float(score)
