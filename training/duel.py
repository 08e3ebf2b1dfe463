"""A quick two-against-two on duplicate deals, to follow a run's progress."""

from typing import Any

import numpy as np

from training.compiled import seed_numba
from training.game import ALL_CARDS, new_tables
from training.model import Policy
from training.rewards import hand_scores
from training.self_play import Record, play_hands
from training.sparring import DUCKER, LEARNER, deal_tables

_SEATINGS = np.array([[1, 0, 1, 0], [1, 1, 0, 0], [1, 0, 0, 1]], bool)
_GREEDY = 1e4
"""Scores are stretched by this, so that sampling always takes the best card."""
DUEL_STREAM = 1 << 40
"""Beyond any count of deals, so no round of training has the duel's seed."""


def points_ahead(policy: Policy, rival: Policy | None, deals: int) -> tuple[float, float]:
    """The lead in points a hand, and its standard error. No rival means the scripted player."""
    seed_numba(0, DUEL_STREAM)
    tables = new_tables(deals)
    deal_tables(tables, 0.0)
    tables = np.concatenate([tables, tables])
    is_ours = np.concatenate(sides(deals))
    tables["players"] = np.where(is_ours, LEARNER, LEARNER if rival else DUCKER)

    def best_scores(positions: Any, cards: Any, counts: Any) -> Any:
        scores = policy.scores(positions, cards, counts)
        if rival:
            waiting = np.flatnonzero(tables["played"] != ALL_CARDS)
            our_turn = np.repeat(is_ours[waiting, tables["turn"][waiting]], counts)
            scores = np.where(our_turn, scores, rival.scores(positions, cards, counts))
        return scores * np.float32(_GREEDY)

    play_hands(tables, best_scores, Record.for_tables(len(tables)), policy.plain)
    leads = (hand_scores(tables) * np.where(is_ours, -0.5, 0.5)).sum(1).reshape(2, deals).mean(0)
    return mean_and_error(leads)


def sides(count: int) -> tuple[Any, Any]:
    """Which seats are ours at each table, and the same with the sides swapped."""
    seating = _SEATINGS[np.arange(count) % len(_SEATINGS)]
    return seating, ~seating


def mean_and_error(values: Any) -> tuple[float, float]:
    return float(values.mean()), float(values.std() / len(values) ** 0.5)
