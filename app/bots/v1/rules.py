"""The rules that version 1 was made for: its own copy, so that it never follows other rules."""

from collections.abc import Sequence

from app.hearts import Seat

ALL_POINTS = 26
LOSING_TOTAL = 100
PASS_SIZE = 3
_PASS_CYCLE = (1, 3, 2, 0)


def pass_steps(hand_no: int) -> int:
    """How many seats on a pass goes, or 0 in a hand with none."""
    return _PASS_CYCLE[(hand_no - 1) % len(_PASS_CYCLE)]


def wins_match(seat: Seat, totals: Sequence[int]) -> bool:
    is_lowest_alone = sum(total <= totals[seat] for total in totals) == 1
    return is_lowest_alone and max(totals) >= LOSING_TOTAL
