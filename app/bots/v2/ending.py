"""Keeps a bot from ending a match that it would thereby lose."""

from app.bots.v1.expert.features import cards_above, points_in
from app.bots.v1.expert.position import QUEEN, Position, beats
from app.bots.v2.stakes import (
    ALL_POINTS,
    NO_SEAT,
    QUEEN_POINTS,
    Stakes,
    after_moon,
    could_end,
    given,
    is_end,
    standing,
    winner_with,
)
from app.hearts import BySeat

LOST, NEEDS_A_RIVALS_MOON, OPEN = range(3)


def hopeful_cards(position: Position, stakes: Stakes, legal: int) -> int:
    """The cards of `legal` that leave the bot the most hope of the match."""
    if position.is_passing or not could_end(stakes):
        return legal
    totals, target = stakes.totals, stakes.target
    if not stakes.hands_left and is_harmless(
        totals, position.points, position.trick, legal, target
    ):
        return legal
    kept, most, rest = 0, LOST, legal
    while rest:
        bit = rest & -rest
        rest ^= bit
        hope = hope_after(position, stakes, bit.bit_length() - 1)
        if hope > most:
            kept, most = 0, hope
        if hope == most:
            kept |= bit
    return kept


def is_harmless(
    totals: BySeat[int], points: BySeat[int], trick: int, legal: int, target: int
) -> bool:
    """Whether no card can bring a seat to `target` or to a moon. It only saves work."""
    most = points_in(trick) + (QUEEN_POINTS if legal >> QUEEN & 1 else 1)
    highest = max(
        totals[0] + points[0], totals[1] + points[1], totals[2] + points[2], totals[3] + points[3]
    )
    return highest + most < target and max(points) + most < ALL_POINTS


def hope_after(position: Position, stakes: Stakes, card: int) -> int:
    """The best that can come of `card`, whoever takes the trick."""
    is_winning = beats(card, position.best)
    best, winner = (card, 0) if is_winning else (position.best, position.winner)
    trick, hope = position.trick | 1 << card, LOST
    last_to_play = 4 - trick.bit_count() if cards_above(position.unseen, best) else 0
    is_queen_left = (position.hand | position.unseen) & ~trick & 1 << QUEEN != 0
    for taker in range(4):
        if taker == winner or (0 < taker <= last_to_play and not position.voids[taker] >> best & 1):
            points = given(position.points, taker, points_in(trick))
            jack_taker = taker if trick & stakes.jack else stakes.jack_taker
            is_jack_left = stakes.jack != 0 and jack_taker == NO_SEAT
            for seat in range(4 if is_jack_left else 1):
                lucky = seat if is_jack_left else jack_taker
                hope = max(hope, hope_with(stakes, points, lucky, is_queen_left))
                if hope == OPEN:
                    return OPEN
    return hope


def hope_with(stakes: Stakes, points: BySeat[int], jack_taker: int, is_queen_left: bool) -> int:
    taken, hope = points[0] + points[1] + points[2] + points[3], LOST
    if max(points) < ALL_POINTS:
        totals = standing(stakes, points, jack_taker)
        if not is_end(stakes, totals) or can_draw_level(totals, ALL_POINTS - taken, is_queen_left):
            return OPEN
    for shooter in range(4):
        if points[shooter] == taken:
            winner = winner_with(stakes, after_moon(stakes, shooter, jack_taker))
            if winner in (NO_SEAT, 0):
                hope = max(hope, NEEDS_A_RIVALS_MOON if shooter else OPEN)
    return hope


def can_draw_level(totals: BySeat[int], points_left: int, is_queen_left: bool) -> bool:
    """Whether the points left can fall so that no rival ends under the bot."""
    own, left, across, right = totals
    behind = max(0, own - left), max(0, own - across), max(0, own - right)
    # The queen cannot be shared out, so what she has over the widest gap is wasted.
    wasted = max(0, QUEEN_POINTS - max(behind)) if is_queen_left else 0
    return behind[0] + behind[1] + behind[2] <= points_left - wasted
