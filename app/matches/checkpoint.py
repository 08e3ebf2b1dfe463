"""What a match remembers of its finished hands, as bytes, so that they need not be replayed.

It is stored, so a change needs a migration. A hand is its four scores, who shot the moon (-1 for
nobody), who took the queen, and the four passes as sets of bits.
"""

from struct import Struct

from app.hearts import SEATS, CardSet, Match, Rules
from app.hearts.deal import deal
from app.hearts.hand import Hand
from app.hearts.match import ScoredHand
from app.hearts.seats import by_seat

_HAND = Struct("<4bbb4Q")
_PLAYS_A_HAND = 52


def checkpoint_between(before: Match, after: Match) -> bytes | None:
    """None unless a hand has ended."""
    if len(after.scored) == len(before.scored):
        return None
    return b"".join(
        _HAND.pack(*scores, -1 if moon is None else moon, queen_taker, *passed)
        for scores, moon, queen_taker, passed in after.scored
    )


def match_at(seed: str, rules: Rules, checkpoint: bytes | None) -> Match:
    """As it was when the next hand had been dealt."""
    scored = tuple(
        ScoredHand(
            by_seat([*hand[:4]]),
            None if hand[4] < 0 else hand[4],
            hand[5],
            by_seat([*map(CardSet, hand[6:])]),
        )
        for hand in _HAND.iter_unpack(checkpoint or b"")
    )
    seq = sum(_PLAYS_A_HAND + len(SEATS) * bool(hand.passed[0]) for hand in scored)
    totals = by_seat([sum(hand.scores[seat] for hand in scored) for seat in SEATS])
    number = len(scored) + 1
    return Match(seed, Hand.dealt(number, deal(seed, number), rules), seq, scored, totals)
