"""One step of PPO on the decisions of some whole hands."""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn

from app.bots.v1.expert.features import CARD_WORDS, POSITION_WORDS
from training.compiled import compiled
from training.critic_features import CRITIC_WORDS, HIDDEN_FACTS
from training.model import Policy, unpack
from training.self_play import Record, softmax

CLIP = 0.2
REWARD_UNIT = 10.0
"""The critic counts in tens of points, which keeps its outputs near one."""
_HIDDEN_FACTS = torch.tensor(HIDDEN_FACTS)


class Batch(NamedTuple):
    positions: Any
    critic: Any
    cards: Any
    counts: Any
    seats: Any
    chosen: Any
    chances: Any


class Lesson(NamedTuple):
    """How the losses are weighed in this step."""

    entropy: float
    guessing: float
    trace: float


def add_gradients(
    policy: Policy, critic: nn.Module, record: Record, rewards: Any, lesson: Lesson
) -> tuple[float, float]:
    """Back-propagate both networks' losses. Returns the entropy, and the advantages' spread."""
    batch = Batch(*_gather(*record))
    size = len(batch.counts)
    all_hands = unpack(batch.critic)
    values = critic(all_hands)[:size].float()
    expected = values.detach().numpy()
    returns = _returns(expected, batch.seats, record.lengths, rewards / REWARD_UNIT, lesson.trace)
    errors = returns - expected
    spread = float(errors[:, 0].std())
    scores, summary = policy(batch.positions, batch.cards, batch.counts)
    slopes, entropy = _score_slopes(
        scores.detach().numpy(),
        batch.counts,
        batch.chosen,
        batch.chances,
        errors[:, 0] / spread,
        lesson.entropy,
    )
    outputs, gradients = (
        [values, scores],
        [torch.from_numpy(-errors / size), torch.from_numpy(slopes)],
    )
    if lesson.guessing:
        guesses = policy.guess(summary)[:size].float()
        hidden = all_hands[:size].index_select(1, _HIDDEN_FACTS).float()
        misses = guesses.detach().clone()
        misses[:, :-4].sigmoid_().sub_(hidden)
        misses[:, -4:].sub_(torch.from_numpy(returns)).mul_(4)
        outputs.append(guesses)
        gradients.append(misses.mul_(lesson.guessing / size))
    torch.autograd.backward(outputs, gradients)
    return entropy, spread * REWARD_UNIT


@compiled
def _gather(decisions: Any, lengths: Any) -> tuple[Any, ...]:
    size = lengths.sum()
    positions = np.empty((size, POSITION_WORDS), np.uint16)
    critic = np.empty((size, CRITIC_WORDS), np.uint16)
    cards = np.empty((13 * size, CARD_WORDS), np.uint16)
    counts, seats, chosen = (
        np.empty(size, np.int64),
        np.empty(size, np.int64),
        np.empty(size, np.int64),
    )
    chances = np.empty(size, np.float32)
    row = written = 0
    for table in range(len(lengths)):
        for step in range(lengths[table]):
            decision = decisions[table, step]
            for place in range(POSITION_WORDS):
                positions[row, place] = decision.position[place]
            for place in range(CRITIC_WORDS):
                critic[row, place] = decision.critic[place]
            counts[row], seats[row] = decision.options.bit_count(), decision.seat
            chosen[row], chances[row] = decision.chosen, decision.chance
            for option in range(counts[row]):
                for place in range(CARD_WORDS):
                    cards[written, place] = decision.cards[option, place]
                written += 1
            row += 1
    return positions, critic, cards[:written], counts, seats, chosen, chances


@compiled
def _returns(values: Any, seats: Any, lengths: Any, rewards: Any, trace: float) -> Any:
    """TD(λ) returns for all four seats, running back through every seat's decisions."""
    returns, ahead = np.empty_like(values), np.empty(4)
    end = 0
    for table in range(len(lengths)):
        end += lengths[table]
        for seat in range(4):
            ahead[seat] = rewards[table, seat]
        for row in range(end - 1, end - 1 - lengths[table], -1):
            for step in range(4):
                seat = (seats[row] + step) % 4
                returns[row, step] = ahead[seat]
                ahead[seat] = trace * ahead[seat] + (1 - trace) * values[row, step]
    return returns


@compiled
def _score_slopes(
    scores: Any, counts: Any, chosen: Any, old_chances: Any, advantages: Any, entropy_bonus: float
) -> tuple[Any, float]:
    """The gradient of the clipped loss and the entropy bonus, for each card's score."""
    slopes, chances, logs = np.empty_like(scores), np.empty(13), np.empty(13)
    start, all_entropy = 0, 0.0
    for row, count in enumerate(counts):
        softmax(scores, start, count, chances)
        entropy = 0.0
        for option in range(count):
            logs[option] = np.log(chances[option] + 1e-30)
            entropy -= chances[option] * logs[option]
        ratio = chances[chosen[row]] / old_chances[row]
        is_clipped = ratio > 1 + CLIP if advantages[row] > 0 else ratio < 1 - CLIP
        push = 0.0 if is_clipped else advantages[row] * min(ratio, 3.0)
        for option in range(count):
            slope = push * (chances[option] - (option == chosen[row]))
            slope += entropy_bonus * chances[option] * (logs[option] + entropy)
            slopes[start + option] = slope / len(counts)
        start += count
        all_entropy += entropy
    return slopes, all_entropy / len(counts)
