"""One trick, finished or not."""

from typing import NamedTuple

from app.hearts.cards import Card
from app.hearts.seats import Seat


class Trick(NamedTuple):
    leader: Seat
    cards: tuple[Card, ...] = ()

    @property
    def winning_card(self) -> Card:
        """The highest card so far in the suit that was led."""
        best = self.cards[0]
        for card in self.cards:
            if card > best and card.suit is best.suit:
                best = card
        return best

    @property
    def winner(self) -> Seat:
        return (self.leader + self.cards.index(self.winning_card)) % 4

    @property
    def points(self) -> int:
        points = 0
        for card in self.cards:
            points += card.points
        return points

    def plays(self) -> list[tuple[Seat, Card]]:
        return [((self.leader + place) % 4, card) for place, card in enumerate(self.cards)]
