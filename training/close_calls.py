"""Labels for the policy: its choice against a near rival, both played out in the true deal.

The two playouts share the deal, so most of its luck cancels.
"""

from typing import Any, NamedTuple

import numpy as np
import torch

from app.bots.v2.expert.features import CARD_WORDS, POSITION_WORDS
from app.bots.v2.stakes import could_end
from training.compiled import compiled
from training.game import TABLE, Table, is_scored, move, stakes_at, totals_after
from training.model import Policy
from training.playouts import TRICKS, choose, lowest, play_until, write_words
from training.quick_critic import write_values
from training.rewards import reward
from training.sparring import LEARNER

CALL = np.dtype(
    [
        ("position", np.uint16, POSITION_WORDS),
        ("cards", np.uint16, (2, CARD_WORDS)),
        # How much more came of the second card than of the first.
        ("gain", np.float32),
        ("weight", np.float32),
    ]
)
FORK = np.dtype([("table", TABLE), ("choice", np.int64), ("other", np.int64)], align=True)
MOST_CALLS = 96
"""From one hand."""
_LAST_JUDGED = 10
"""After this many tricks, playing to the end is as quick as asking the critic."""


class Trial(NamedTuple):
    """Which other cards are tried, and how far."""

    width: float = 2.0
    """A card is tried less often the more of these it scores under the best."""
    jack_width: float = 4.0
    """Wider, since a policy that began with no jack is sure of many wrong cards."""
    tricks_ahead: int = 2
    """The critic judges the rest after each of so many more tricks, at a fifth of play's noise."""
    full_share: float = 0.25
    """In hands that the critic cannot judge, calls are this much rarer and count this much."""


def add_gradients(network: Policy, calls: Any, worth: float) -> None:
    """Fit the gap between each call's two scores to its gain, at `worth` for a unit of score."""
    cards = calls["cards"].reshape(-1, CARD_WORDS)
    scores, _ = network(calls["position"].copy(), cards, np.full(len(calls), 2))
    gains, weights = (torch.from_numpy(calls[name].copy()) for name in ("gain", "weight"))
    misses = (scores[1::2] - scores[::2]) * worth - gains
    torch.autograd.backward((misses.square() * weights).mean())


@compiled
def play_close_calls(tables: Any, networks: Any, critic: Any, futures: Any, trial: Trial) -> Any:
    calls, forks, count = np.empty(len(tables) * MOST_CALLS, CALL), np.empty(MOST_CALLS, FORK), 0
    values = np.empty((TRICKS, 4))
    for table in tables:
        # The critic is version 1's: it knows no house rule that scores, and no exact ending.
        stakes = stakes_at(table, 0)
        is_judged = not (stakes.jack or stakes.hands_left or could_end(stakes))
        share, noted, tricks = 1.0 if is_judged else trial.full_share, 0, 0
        width = trial.jack_width if stakes.jack else trial.width
        while not is_scored(table):
            if is_judged and table.played.bit_count() == 4 * tricks + 4 <= 4 * _LAST_JUDGED:
                tricks += 1
                write_values(critic[0], table, values[tricks])
            noted = _move_noting_forks(table, networks, forks, noted, width, share)
        for fork in forks[:noted]:
            branch, seat, call = fork.table, fork.table.turn, calls[count]
            if branch.picks_left and table.passed[seat] >> fork.other & 1:
                # It was passed anyway, and the order of the picks changes nothing.
                continue
            write_words(branch, 1 << fork.choice | 1 << fork.other, call.position, call.cards)
            gain = _gain(fork, table, networks, critic, futures, values[: tricks + 1], trial)
            call.gain, call.weight = gain if fork.other > fork.choice else -gain, share
            count += 1
    return calls[:count]


@compiled
def _gain(
    fork: Any, table: Table, networks: Any, critic: Any, futures: Any, values: Any, trial: Trial
) -> float:
    """`table` is the hand as it was played, and `values` are the critic's after its tricks."""
    branch, seat, judged = fork.table, fork.table.turn, np.empty(4)
    first, gain, left = branch.played.bit_count() // 4 + 2, 0.0, trial.tricks_ahead
    move(branch, fork.other)
    for tricks in range(first, min(first + left, len(values))):
        play_until(tricks, branch, networks, seat, table.passed)
        if not is_scored(branch):
            write_values(critic[0], branch, judged)
            gain, left = gain + judged[seat] - values[tricks, seat], left - 1
    if left:
        play_until(TRICKS, branch, networks, seat, table.passed)
        if totals_after(branch) != totals_after(table):
            gain += left * (reward(branch, seat, futures) - reward(table, seat, futures))
    return float(gain / trial.tricks_ahead)


@compiled
def _move_noting_forks(
    table: Table, networks: Any, forks: Any, noted: int, width: float, share: float
) -> int:
    (choice, options), scores = choose(table, networks), networks[LEARNER].scores
    top = scores[(options & (1 << choice) - 1).bit_count()]
    for option in range(options.bit_count()):
        other, options = lowest(options), options & options - 1
        chance = share / np.cosh(min(20, (top - scores[option]) / width / 2)) ** 2
        if other != choice and noted < len(forks) and np.random.random() < chance:
            forks[noted].table, forks[noted].choice, forks[noted].other = table, choice, other
            noted += 1
    move(table, choice)
    return noted
