"""One trick, finished or not."""

from typing import NamedTuple

from app.hearts.cards import Card
from app.hearts.seats import Seat

_NOT_CARDS = "A trick holds values of Card, not text: read each with Card.parse."


class Trick(NamedTuple):
    leader: Seat
    cards: tuple[Card, ...] = ()

    @property
    def winning_card(self) -> Card:
        """The highest card so far in the suit that was led."""
        try:
            best = self.cards[0]
            suit = best.suit
            for card in self.cards:
                if card.suit is suit and card > best:
                    best = card
        except IndexError:
            raise ValueError("Nobody is winning a trick that has no cards.") from None
        except AttributeError:
            raise TypeError(_NOT_CARDS) from None
        return best

    @property
    def winner(self) -> Seat:
        return (self.leader + self.cards.index(self.winning_card)) % 4

    @property
    def points(self) -> int:
        points = 0
        try:
            for card in self.cards:
                points += card.points
        except AttributeError:
            raise TypeError(_NOT_CARDS) from None
        return points

    def plays(self) -> list[tuple[Seat, Card]]:
        return [((self.leader + place) % 4, card) for place, card in enumerate(self.cards)]
