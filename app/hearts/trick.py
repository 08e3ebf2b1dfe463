"""One trick, finished or not."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from app.hearts.cards import Card
from app.hearts.seats import Seat


class _Fields(NamedTuple):
    leader: Seat
    cards: tuple[Card, ...] = ()


class Trick(_Fields):
    __slots__ = ()

    def __new__(cls, leader: Seat, cards: Iterable[Card | str] = ()) -> Self:
        """The cards are in the order of play, and may be text such as `"2C AC"`."""
        listed = cards.split() if isinstance(cards, str) else cards
        return super().__new__(cls, leader, tuple(map(Card.parse, listed)))

    @property
    def winning_card(self) -> Card:
        """The highest card so far in the suit that was led."""
        try:
            best = self.cards[0]
        except IndexError:
            raise ValueError("Nobody is winning a trick that has no cards.") from None
        suit = best.suit
        for card in self.cards:
            if card.suit is suit and card > best:
                best = card
        return best

    @property
    def winner(self) -> Seat:
        return (self.leader + self.cards.index(self.winning_card)) % 4

    @property
    def points(self) -> int:
        """Of its hearts and the queen of spades. `Rules.trick_points` also counts the Jack."""
        points = 0
        for card in self.cards:
            points += card.points
        return points

    def plays(self) -> list[tuple[Seat, Card]]:
        return [((self.leader + place) % 4, card) for place, card in enumerate(self.cards)]
