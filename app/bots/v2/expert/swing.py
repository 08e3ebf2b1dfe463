"""How much can still turn on a play. The pricing head only estimates, and this is certain."""

from app.bots.v1.expert.features import points_in
from app.bots.v1.expert.position import NO_CARD, Position, beats
from app.bots.v2.stakes import ALL_POINTS, JACK_POINTS, Stakes
from app.hearts import SEATS, Card, CardSet


def widest_swing(position: Position, stakes: Stakes, cards: tuple[Card, Card]) -> int:
    """Neither of two cards can be more points worse than the other."""
    hand, unseen, best = CardSet(position.hand), CardSet(position.unseen), position.best
    to_come, to_play = position.hand | position.unseen, 3 - position.trick.bit_count()
    points = points_in(to_come | position.trick)
    jack = -JACK_POINTS if (to_come | position.trick) & stakes.jack else 0
    is_last_that_scores = not points_in(to_come) and not to_come & stakes.jack

    def wins(card: Card) -> bool:
        return beats(card, best) and not (to_play and unseen.above(card))

    def loses(card: Card) -> bool:
        if best == NO_CARD:
            return bool(unseen.above(card)) and not unseen.below(card)
        return not beats(card, best)

    both_win, both_lose = all(map(wins, cards)), all(map(loses, cards))
    if is_last_that_scores and (both_win or both_lose):
        return 0
    if both_win and not any(map(unseen.above, hand)):
        return 0
    # Points in this trick end the moon of every seat that cannot take it.
    is_narrowed = both_lose and points_in(position.trick)
    shooters = (position.winner, *range(1, to_play + 1)) if is_narrowed else SEATS
    if points and any(position.points[seat] + points == ALL_POINTS for seat in shooters):
        return 2 * ALL_POINTS + jack
    return 0 if both_lose and not any(map(unseen.below, hand)) else points + jack
