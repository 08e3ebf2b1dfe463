"""Chance without state: the same view always rolls the same number, in Python and TypeScript."""

from app.hearts import View

_WORD = (1 << 64) - 1
_GOLDEN = 0x9E3779B97F4A7C15


def roll(view: View) -> int:
    """A well-mixed number below 2**32."""
    mixed = 0
    for part in (view.hand, view.board.played, 4 * view.hand_no + view.seat):
        mixed = (mixed + part) * _GOLDEN & _WORD
        mixed ^= mixed >> 32
    return (mixed * _GOLDEN & _WORD) >> 32
