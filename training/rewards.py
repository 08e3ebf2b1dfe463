"""What a hand is worth to each seat: its points, and what it did to the chance of winning."""

from typing import Any

import numpy as np

from training.compiled import compiled
from training.game import score

FUTURES, HANDS_AHEAD = 384, 24
POINTS_WEIGHT, WIN_WEIGHT = 0.35, 40.0
"""In a match under way. Together they make a point worth about what it is in a single hand."""


@compiled
def match_winner(a: int, b: int, c: int, d: int) -> int:
    """The seat that has won with these totals, or -1 if the match goes on."""
    if max(a, b, c, d) < 100:
        return -1
    low = min(a, b, c, d)
    if (a == low) + (b == low) + (c == low) + (d == low) > 1:
        return -1
    return (b == low) + 2 * (c == low) + 3 * (d == low)


@compiled
def win_chances(totals: Any, futures: Any) -> Any:
    """Each seat's share of the wins when the match goes on by each of `futures`."""
    wins = np.zeros(4)
    for future in range(len(futures)):
        a, b, c, d = totals[0], totals[1], totals[2], totals[3]
        for hand in range(HANDS_AHEAD):
            winner = match_winner(a, b, c, d)
            if winner >= 0:
                wins[winner] += 1
                break
            a, b = a + futures[future, hand, 0], b + futures[future, hand, 1]
            c, d = c + futures[future, hand, 2], d + futures[future, hand, 3]
    return wins / len(futures)


@compiled
def hand_scores(tables: Any) -> Any:
    scores = np.empty((len(tables), 4), np.int64)
    for index, table in enumerate(tables):
        for seat in range(4):
            scores[index, seat] = score(table, seat)
    return scores


@compiled
def settle(tables: Any, match_share: float) -> tuple[Any, Any]:
    """Each seat's score and reward. The first `match_share` of the tables carry their totals on."""
    scores = hand_scores(tables)
    futures = np.empty((FUTURES, HANDS_AHEAD, 4), np.int8)
    for future in range(0, FUTURES, 4):
        for hand in range(HANDS_AHEAD):
            drawn = np.random.randint(len(tables))
            # Each future is used at all four rotations, so that no seat is lucky.
            for turn in range(4):
                for seat in range(4):
                    futures[future + turn, hand, seat] = scores[drawn, (seat + turn) % 4]
    rewards = np.empty((len(tables), 4), np.float32)
    for index, table in enumerate(tables):
        totals = table.totals
        is_under_way = totals.any()
        before = win_chances(totals, futures) if is_under_way else np.zeros(4)
        if index < match_share * len(tables):
            for seat in range(4):
                totals[seat] += scores[index, seat]
        after = win_chances(totals, futures) if is_under_way else before
        for seat in range(4):
            lead = (scores[index].sum() - 4 * scores[index, seat]) / 3
            if is_under_way:
                lead = POINTS_WEIGHT * lead + WIN_WEIGHT * (after[seat] - before[seat])
            rewards[index, seat] = lead
        if match_winner(totals[0], totals[1], totals[2], totals[3]) >= 0:
            totals[:] = 0
    return scores, rewards
