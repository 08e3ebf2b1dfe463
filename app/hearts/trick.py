"""One trick, finished or not."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from app.hearts.cards import Card, Cards
from app.hearts.seats import SEATS, Seat, not_a_seat


class _Fields(NamedTuple):
    leader: Seat
    cards: tuple[Card, ...] = ()


class Trick(_Fields):
    __slots__ = ()

    def __new__(cls, leader: Seat, cards: Cards = ()) -> Self:
        """The cards are in the order of play, and may be text such as `"2C AC"`."""
        if leader not in SEATS:
            raise ValueError(not_a_seat(leader))
        listed = cards.split() if isinstance(cards, str) else cards
        if isinstance(listed, bytes) or not isinstance(listed, Iterable):
            listed = [listed]
        played = tuple(map(Card.parse, listed))
        if len(played) > len(SEATS):
            raise ValueError(f"A trick has at most four cards, and this has {len(played)}.")
        if len(set(played)) < len(played):
            raise ValueError(f"{max(played, key=played.count)} is played twice.")
        return super().__new__(cls, leader, played)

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
