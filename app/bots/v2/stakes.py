"""What the rules and the score make of a hand, with the seats counted from the bot's own.

This is version 2's copy of the scoring, in bare integers, and the training game scores by it too.
"""

from typing import NamedTuple

from app.hearts import BySeat

NO_SEAT = -1
ALL_POINTS, QUEEN_POINTS, JACK_POINTS = 26, 13, -10
ADD, SUBTRACT, EITHER = range(3)


class Stakes(NamedTuple):
    totals: BySeat[int]
    target: int
    hands_left: int
    """With this one, or 0 where `target` ends the match."""
    moon: int
    jack: int
    """The jack of diamonds as a set of cards, which is empty where it scores nothing."""
    jack_taker: int
    queen_breaks_hearts: bool
    points_on_first_trick: bool


def could_end(stakes: Stakes) -> bool:
    """Whether this may be the match's last hand."""
    if stakes.hands_left:
        return stakes.hands_left == 1
    return max(stakes.totals) + ALL_POINTS >= stakes.target


def is_end(stakes: Stakes, totals: BySeat[int]) -> bool:
    """Whether `totals` after this hand would end the match, but for a tie."""
    return stakes.hands_left == 1 if stakes.hands_left else max(totals) >= stakes.target


def winner_with(stakes: Stakes, totals: BySeat[int]) -> int:
    """The seat that has won if this hand ends at `totals`, or `NO_SEAT`."""
    if not is_end(stakes, totals):
        return NO_SEAT
    (own, left, across, right), low = totals, min(totals)
    if (own == low) + (left == low) + (across == low) + (right == low) > 1:
        return NO_SEAT
    return (left == low) + 2 * (across == low) + 3 * (right == low)


def given(values: BySeat[int], seat: int, amount: int) -> BySeat[int]:
    """`values`, with `amount` added for `seat`. For `NO_SEAT` they stay as they are."""
    return (
        values[0] + amount * (seat == 0),
        values[1] + amount * (seat == 1),
        values[2] + amount * (seat == 2),
        values[3] + amount * (seat == 3),
    )


def standing(stakes: Stakes, points: BySeat[int], jack_taker: int) -> BySeat[int]:
    """The totals with `points` and the jack, if nobody shoots the moon."""
    own, left, across, right = given(stakes.totals, jack_taker, JACK_POINTS)
    return own + points[0], left + points[1], across + points[2], right + points[3]


def after_moon(stakes: Stakes, shooter: int, jack_taker: int) -> BySeat[int]:
    everyone = ALL_POINTS, ALL_POINTS, ALL_POINTS, ALL_POINTS
    added = standing(stakes, given(everyone, shooter, -ALL_POINTS), jack_taker)
    winner = winner_with(stakes, added)
    if stakes.moon == ADD or (stakes.moon == EITHER and winner in (NO_SEAT, shooter)):
        return added
    return standing(stakes, given((0, 0, 0, 0), shooter, -ALL_POINTS), jack_taker)


def final_totals(stakes: Stakes, points: BySeat[int], jack_taker: int) -> BySeat[int]:
    """The totals after a hand in which the hearts and the queen fell as `points`."""
    for seat in range(4):
        if points[seat] == ALL_POINTS:
            return after_moon(stakes, seat, jack_taker)
    return standing(stakes, points, jack_taker)
