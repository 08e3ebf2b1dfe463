"""Scoring a hand, and deciding a match."""

from app.hearts.seats import SEATS, BySeat, Seat, by_seat

ALL_POINTS = 26
LOSING_TOTAL = 100


def moon_shooter(points: BySeat[int]) -> Seat | None:
    return points.index(ALL_POINTS) if ALL_POINTS in points else None


def hand_scores(points: BySeat[int]) -> BySeat[int]:
    shooter = moon_shooter(points)
    if shooter is None:
        return points
    return by_seat([0 if seat == shooter else ALL_POINTS for seat in SEATS])


def match_winner(totals: BySeat[int]) -> Seat | None:
    lowest = min(totals)
    if max(totals) >= LOSING_TOTAL and totals.count(lowest) == 1:
        return totals.index(lowest)
    return None
