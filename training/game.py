"""One hand of Hearts as a mutable record, for numba to play thousands of."""

from typing import Any

import numpy as np

from app.bots.v1.expert.features import points_in
from app.bots.v1.expert.position import NO_CARD, ONE_SUIT, POINTS, QUEEN, Position, beats, sign_of
from app.bots.v2.situation import JACK, MOONS, told_totals
from app.bots.v2.stakes import NO_SEAT, Stakes, final_totals, winner_with
from app.hearts import STANDARD_RULES, BySeat, Rules
from app.hearts.cards import SUIT_SIZE
from training.compiled import compiled

RULES = np.dtype(
    [(name, np.int64) for name in ("target", "hands", "moon", "jack")]
    + [("pass_cycle", np.int64, 4)]
    + [(name, np.bool_) for name in ("queen_breaks_hearts", "points_on_first_trick")],
    align=True,
)
TABLE = np.dtype(
    [
        (name, np.int64, 4)
        for name in ("held", "passed", "points", "voids", "signs", "totals", "players")
    ]
    + [(name, np.int64) for name in ("hand_no", "pass_steps", "picks_left", "jack_taker")]
    + [(name, np.int64) for name in ("turn", "played", "trick", "best", "winner")]
    + [("rules", RULES)],
    align=True,
)
Table = Any
"""A record of type `TABLE`."""

ALL_CARDS = (1 << 52) - 1
HEARTS = POINTS ^ 1 << QUEEN
PICKS = 12


def rules_record(rules: Rules) -> Any:
    fields = (
        rules.target,
        rules.hands or 0,
        MOONS[rules.moon],
        JACK if rules.jack_of_diamonds else 0,
        [rules.pass_direction(hand_no).receiver(0) for hand_no in (1, 2, 3, 4)],
        rules.queen_breaks_hearts,
        rules.points_on_first_trick,
    )
    return np.array(fields, RULES)


def new_tables(count: int, rules: Rules = STANDARD_RULES) -> Any:
    """Tables at totals of zero, which take the four passes in turn."""
    tables = np.zeros(count, TABLE)
    tables["rules"], tables["hand_no"] = rules_record(rules), np.arange(count) % 4 + 1
    return tables


@compiled
def start_hand(table: Table, held: Any) -> None:
    for seat in range(4):
        table.held[seat] = held[seat]
        table.passed[seat] = table.points[seat] = table.voids[seat] = table.signs[seat] = 0
    table.pass_steps = table.rules.pass_cycle[(table.hand_no - 1) % 4]
    table.picks_left = PICKS if table.pass_steps else 0
    table.played = table.trick = table.turn = table.winner = 0
    table.best, table.jack_taker = NO_CARD, NO_SEAT
    if not table.pass_steps:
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
        breakers = POINTS if table.rules.queen_breaks_hearts else HEARTS
        allowed = held if table.played & breakers else held & ~HEARTS
    else:
        allowed = held & ONE_SUIT << table.best // SUIT_SIZE * SUIT_SIZE
        if not allowed and table.played == table.trick and not table.rules.points_on_first_trick:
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
        if table.trick & table.rules.jack:
            table.jack_taker = table.winner
        table.turn, table.trick, table.best = table.winner, 0, NO_CARD


@compiled
def is_scored(table: Table) -> bool:
    """Whether every card that scores has been taken, so that the rest need not be played."""
    return bool((POINTS | table.rules.jack) & ~(table.played ^ table.trick) == 0)


@compiled
def totals_after(table: Table) -> BySeat[int]:
    return final_totals(stakes_at(table, 0), from_seat(table.points, 0), table.jack_taker)


@compiled
def end_hand(table: Table) -> int:
    """Carry the scores into the totals. Gives the seat that has won the match, or `NO_SEAT`."""
    totals = totals_after(table)
    winner = winner_with(stakes_at(table, 0), totals)
    for seat in range(4):
        table.totals[seat] = totals[seat]
    table.hand_no += 1
    return winner


@compiled
def from_seat(values: Any, seat: int) -> tuple[int, int, int, int]:
    return values[seat], values[(seat + 1) % 4], values[(seat + 2) % 4], values[(seat + 3) % 4]


@compiled
def stakes_at(table: Table, seat: int) -> Stakes:
    rules = table.rules
    return Stakes(
        from_seat(table.totals, seat),
        rules.target,
        max(1, rules.hands - table.hand_no + 1) if rules.hands else 0,
        rules.moon,
        rules.jack,
        NO_SEAT if table.jack_taker == NO_SEAT else (table.jack_taker - seat) % 4,
        rules.queen_breaks_hearts,
        rules.points_on_first_trick,
    )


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
        told_totals(stakes_at(table, seat)),
    )
