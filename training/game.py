"""One hand of Hearts as a mutable record, for numba to play thousands side by side."""

from typing import Any

import numpy as np

from app.bots.v1.expert.features import points_in
from app.bots.v1.expert.position import NO_CARD, ONE_SUIT, POINTS, QUEEN, Position, beats, sign_of
from app.hearts.cards import SUIT_SIZE
from training.compiled import compiled

TABLE = np.dtype(
    [
        (name, np.int64, 4)
        for name in ("held", "passed", "points", "voids", "signs", "totals", "players")
    ]
    + [
        (name, np.int64)
        for name in ("pass_steps", "picks_left", "turn", "played", "trick", "best", "winner")
    ]
)
Table = Any
"""A record of type `TABLE`."""

ALL_CARDS = (1 << 52) - 1
HEARTS = POINTS ^ 1 << QUEEN
PICKS = 12


@compiled
def start_hand(table: Table, held: Any, pass_steps: int) -> None:
    for seat in range(4):
        table.held[seat] = held[seat]
        table.passed[seat] = table.points[seat] = table.voids[seat] = table.signs[seat] = 0
    table.pass_steps, table.picks_left = pass_steps, PICKS if pass_steps else 0
    table.played = table.trick = table.turn = table.winner = 0
    table.best = NO_CARD
    if not pass_steps:
        start_play(table)


@compiled
def start_play(table: Table) -> None:
    for seat in range(4):
        table.held[seat] |= table.passed[(seat - table.pass_steps) % 4]
        if table.held[seat] & 1:
            table.turn = seat


@compiled
def legal_cards(table: Table) -> int:
    held: int = table.held[table.turn]
    if table.picks_left:
        return held
    if table.played == 0:
        return 1
    if table.best == NO_CARD:
        allowed = held if table.played & POINTS else held & ~HEARTS
    else:
        allowed = held & ONE_SUIT << table.best // SUIT_SIZE * SUIT_SIZE
        if not allowed and table.played == table.trick:
            allowed = held & ~POINTS
    return allowed if allowed else held


@compiled
def move(table: Table, card: int) -> None:
    """Play a card, or pick one for the pass. The seats pick in turn, one card at a time."""
    seat = table.turn
    table.held[seat] ^= 1 << card
    table.turn = (seat + 1) % 4
    if table.picks_left:
        table.passed[seat] |= 1 << card
        table.picks_left -= 1
        if not table.picks_left:
            start_play(table)
        return
    table.signs[seat] |= sign_of(card, table.best)
    if beats(card, table.best):
        table.best, table.winner = card, seat
    elif card // SUIT_SIZE != table.best // SUIT_SIZE:
        table.voids[seat] |= ONE_SUIT << table.best // SUIT_SIZE * SUIT_SIZE
    table.played |= 1 << card
    table.trick |= 1 << card
    if table.trick.bit_count() == 4:
        table.points[table.winner] += points_in(table.trick)
        table.turn, table.trick, table.best = table.winner, 0, NO_CARD


@compiled
def score(table: Table, seat: int) -> int:
    points: int = table.points[seat]
    return 26 - points if table.points.max() == 26 else points


@compiled
def from_seat(values: Any, seat: int) -> tuple[int, int, int, int]:
    return values[seat], values[(seat + 1) % 4], values[(seat + 2) % 4], values[(seat + 3) % 4]


@compiled
def position_at(table: Table) -> Position:
    """What the seat on turn knows."""
    seat, is_passing = table.turn, table.picks_left > 0
    return Position(
        table.held[seat],
        ALL_CARDS & ~(table.held[seat] | table.played),
        table.passed[seat],
        0 if is_passing else table.passed[(seat - table.pass_steps) % 4],
        table.pass_steps,
        is_passing,
        table.trick,
        table.best,
        0 if table.best == NO_CARD else (table.winner - seat) % 4,
        from_seat(table.points, seat),
        from_seat(table.voids, seat),
        from_seat(table.signs, seat),
        from_seat(table.totals, seat),
    )
