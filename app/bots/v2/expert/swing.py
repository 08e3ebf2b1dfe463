"""How much can still turn on a play. The pricing head only estimates, and this is certain."""

from app.bots.v1.expert.features import cards_above, points_in
from app.bots.v1.expert.position import NO_CARD, Position, beats
from app.bots.v2.stakes import ALL_POINTS, JACK_POINTS, Stakes
from app.hearts import CardSet


def widest_swing(position: Position, stakes: Stakes) -> int:
    """No card can cost more points than this."""
    live = position.hand | position.unseen | position.trick
    points, jack = points_in(live), -JACK_POINTS if live & stakes.jack else 0
    if _takes_the_rest(position):
        return 0
    if points and points + max(position.points) == ALL_POINTS:
        return 2 * ALL_POINTS + jack
    return 0 if _takes_no_more(position) else points + jack


def _takes_the_rest(position: Position) -> bool:
    is_leading = position.best == NO_CARD
    return is_leading and not any(cards_above(position.unseen, c) for c in CardSet(position.hand))


def _takes_no_more(position: Position) -> bool:
    """Whether every card held loses to whatever is led, and to this trick."""
    hand, unseen, best = CardSet(position.hand), CardSet(position.unseen), position.best
    if any(unseen.below(card) for card in hand):
        return False
    if best == NO_CARD:
        return all(unseen.above(card) for card in hand)
    return not any(beats(card, best) for card in hand)
