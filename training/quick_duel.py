"""Two against two on duplicate deals, in compiled code, to judge a refinement."""

from typing import Any

import numpy as np

from app.bots.v2.stakes import NO_SEAT
from training.compiled import compiled, seed_numba
from training.duel import DUEL_STREAM, mean_and_error, sides
from training.game import end_hand, new_tables
from training.model import Policy
from training.playouts import play_all
from training.quick_network import quick_networks
from training.rewards import hand_scores
from training.sparring import LEARNER, RIVAL, deal_tables


def lead_over(policy: Policy, rival: Policy, deals: int, seed: int) -> tuple[float, float]:
    """The lead in points a hand, and its standard error."""
    networks, leads = quick_networks(policy, rival), np.zeros(deals)
    for is_ours in sides(deals):
        tables = new_tables(deals)
        _play_a_hand(tables, networks, is_ours, (seed, 0))
        leads += (hand_scores(tables) * np.where(is_ours, -0.25, 0.25)).sum(1)
    return mean_and_error(leads)


def share_of_wins(policy: Policy, rival: Policy, matches: int, seed: int) -> tuple[float, float]:
    networks, shares = quick_networks(policy, rival), np.zeros(matches)
    for is_ours in sides(matches):
        tables, winners, hand = new_tables(matches), np.full(matches, NO_SEAT), 0
        while (playing := winners == NO_SEAT).any():
            hand += 1
            _play_a_hand(tables, networks, is_ours, (seed, hand), playing)
            _end_hands(tables, winners)
        shares += is_ours[np.arange(matches), winners] / 2
    return mean_and_error(shares)


def _play_a_hand(
    tables: Any, networks: Any, is_ours: Any, hand: tuple[int, int], which: Any = ...
) -> None:
    seed_numba(*hand, DUEL_STREAM)
    deal_tables(tables, 0.0)
    tables["players"] = np.where(is_ours, LEARNER, RIVAL)
    played = tables[which]
    play_all(played, networks)
    tables[which] = played


@compiled
def _end_hands(tables: Any, winners: Any) -> None:
    for index, table in enumerate(tables):
        if winners[index] == NO_SEAT:
            winners[index] = end_hand(table)
