"""A view as version 2 reads it: version 1's position, and what is at stake."""

from app.bots.v1.expert import position as first
from app.bots.v1.expert.position import Position
from app.bots.v2.stakes import ADD, EITHER, NO_SEAT, SUBTRACT, Stakes
from app.hearts import STANDARD_RULES, BySeat, Seat, View
from app.hearts.cards import JACK_OF_DIAMONDS

JACK = JACK_OF_DIAMONDS.bit
MOONS = {"add": ADD, "subtract": SUBTRACT, "either": EITHER}
_TOLD_TARGET = 100
_FAR_FROM_END = 39
"""The highest total that version 1's features tell only by its gaps to the others."""


def situation_of(view: View) -> tuple[Position, Stakes]:
    position, rules, board, own = first.position_of(view), view.rules, view.board, view.seat
    if rules is STANDARD_RULES:
        # The same as below, but sooner.
        return position, Stakes(position.totals, rules.target, 0, ADD, 0, NO_SEAT, True, False)
    jack_taker = board.jack_taker
    stakes = Stakes(
        position.totals,
        rules.target,
        max(1, rules.hands - view.hand_no + 1) if rules.hands else 0,
        MOONS[rules.moon],
        JACK if rules.jack_of_diamonds else 0,
        NO_SEAT if jack_taker is None else (jack_taker - own) % 4,
        rules.queen_breaks_hearts,
        rules.points_on_first_trick,
    )
    return position._replace(
        pass_steps=view.pass_direction.receiver(0),
        points=_from_seat(board.penalties, own),
        totals=told_totals(stakes),
    ), stakes


def told_totals(stakes: Stakes) -> BySeat[int]:
    """Totals from 0 up, of a match to 100 with the same gaps and as far to go."""
    (own, left, across, right), lowest = stakes.totals, min(stakes.totals)
    return (
        told_total(stakes, own, lowest),
        told_total(stakes, left, lowest),
        told_total(stakes, across, lowest),
        told_total(stakes, right, lowest),
    )


def told_total(stakes: Stakes, total: int, lowest: int) -> int:
    gap = min(total - lowest, _FAR_FROM_END)
    return gap if stakes.hands_left else max(gap, total + _TOLD_TARGET - stakes.target)


def _from_seat(values: BySeat[int], seat: Seat) -> BySeat[int]:
    return values[seat], values[seat - 3], values[seat - 2], values[seat - 1]
