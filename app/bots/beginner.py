"""A careful beginner: no level that players meet, but the yardstick for Easy and Normal.

It passes and discards high, ducks when it can, and leads low. It counts no cards.
"""

from app.hearts import Card, CardSet, Move, Phase, View
from app.hearts.cards import QUEEN_OF_SPADES
from app.hearts.hand import PASS_SIZE


def choose(view: View) -> Move:
    legal, trick = view.legal, view.board.trick
    if view.phase is Phase.PASSING:
        return CardSet.of(sorted(legal, key=_height, reverse=True)[:PASS_SIZE])
    if not trick.cards:
        return min(legal, key=_height)
    if not legal.in_suit(trick.cards[0].suit):
        return max(legal, key=_height)
    if ducks := legal.below(trick.winning_card):
        return max(ducks, key=_height)
    winners = legal.without_card(QUEEN_OF_SPADES) or legal
    return winners.highest if len(trick.cards) == 3 else winners.lowest


def _height(card: Card) -> tuple[bool, int, int]:
    return card is QUEEN_OF_SPADES, card.rank, card.points
