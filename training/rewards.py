"""What a hand is worth to each seat: its points, and what it did to the chance of winning."""

from typing import Any

import numpy as np

from app.bots.v2.stakes import NO_SEAT, Stakes, final_totals, winner_with
from app.hearts import BySeat
from training.compiled import compiled
from training.game import Table, end_hand, from_seat, stakes_at, totals_after

FUTURES, HANDS_AHEAD = 256, 24
POINTS_WEIGHT, WIN_WEIGHT = 0.35, 40.0
"""In a match under way. Together they make a point worth about what it is in a single hand."""


@compiled
def draw_futures(tables: Any) -> Any:
    """Runs of hands, drawn from those just played: four seats' points, then a jack's taker."""
    futures = np.empty((FUTURES, HANDS_AHEAD, 5), np.int64)
    for future in range(0, FUTURES, 4):
        for hand in range(HANDS_AHEAD):
            points, jack_taker = tables[np.random.randint(len(tables))].points, np.random.randint(4)
            # Each future is used at all four rotations, so that no seat is lucky.
            for turn in range(4):
                for seat in range(4):
                    futures[future + turn, hand, seat] = points[(seat + turn) % 4]
                futures[future + turn, hand, 4] = (jack_taker - turn) % 4
    return futures


@compiled
def next_stakes(stakes: Stakes, totals: BySeat[int]) -> Stakes:
    left = stakes.hands_left - (stakes.hands_left > 1)
    return Stakes(totals, stakes.target, left, stakes.moon, stakes.jack, NO_SEAT, True, False)


@compiled
def win_chance(table: Table, seat: int, futures: Any) -> float:
    """The seat's share of the wins when the match goes on from this hand by each of `futures`."""
    wins, first, ended = 0, stakes_at(table, 0), totals_after(table)
    for future in range(len(futures)):
        stakes, totals = first, ended
        for hand in range(HANDS_AHEAD):
            winner = winner_with(stakes, totals)
            if winner != NO_SEAT:
                wins += winner == seat
                break
            stakes, drawn = next_stakes(stakes, totals), futures[future, hand]
            totals = final_totals(stakes, from_seat(drawn, 0), drawn[4] if stakes.jack else NO_SEAT)
    return wins / len(futures)


@compiled
def excess(table: Table, seat: int) -> float:
    """The seat's score in the hand, less the mean of all four."""
    after, before = totals_after(table), from_seat(table.totals, 0)
    return float(after[seat] - before[seat] - (sum(after) - sum(before)) / 4)


@compiled
def reward(table: Table, seat: int, futures: Any) -> float:
    lead, rules = -4 / 3 * excess(table, seat), table.rules
    if from_seat(table.totals, 0) == (0, 0, 0, 0) and not rules.hands and rules.target >= 100:
        return lead
    return POINTS_WEIGHT * lead + WIN_WEIGHT * (win_chance(table, seat, futures) - 0.25)


@compiled
def hand_scores(tables: Any) -> Any:
    scores = np.empty((len(tables), 4), np.int64)
    for index, table in enumerate(tables):
        for seat, total in enumerate(totals_after(table)):
            scores[index, seat] = total - table.totals[seat]
    return scores


@compiled
def settle(tables: Any, match_share: float) -> tuple[Any, Any]:
    """Each seat's score and reward. The first `match_share` of the tables carry their totals on."""
    scores, futures = hand_scores(tables), draw_futures(tables)
    rewards = np.empty((len(tables), 4), np.float32)
    for index, table in enumerate(tables):
        for seat in range(4):
            rewards[index, seat] = reward(table, seat, futures)
        if table.totals.any():
            # The chances before the hand are those after one in which nothing was scored.
            taken = table.points.copy()
            table.points[:] = 0
            for seat in range(4):
                rewards[index, seat] -= reward(table, seat, futures)
            table.points[:] = taken
        if end_hand(table) != NO_SEAT or index >= match_share * len(tables):
            table.totals[:] = 0
    return scores, rewards
