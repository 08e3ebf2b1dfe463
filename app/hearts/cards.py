"""Cards, and sets of cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import TypeVar

from app.hearts.errors import NotACardError

T = TypeVar("T")

RANK_LETTERS = "23456789TJQKA"
SUIT_LETTERS = "CDHS"
SUIT_SIZE = len(RANK_LETTERS)
_ONE_SUIT = (1 << SUIT_SIZE) - 1


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3


class Card(int):
    """A card is its place in deck order, so within a suit the higher card compares higher."""

    suit: Suit
    rank: int
    """From 2 to 14, the ace."""
    text: str
    points: int
    bit: int

    def __init__(self, place: int) -> None:
        self.suit = Suit(place // SUIT_SIZE)
        self.rank = place % SUIT_SIZE + 2
        self.text = RANK_LETTERS[place % SUIT_SIZE] + SUIT_LETTERS[self.suit]
        self.points = 13 if self.text == "QS" else int(self.suit is Suit.HEARTS)
        self.bit = 1 << place

    @staticmethod
    def parse(text: object) -> Card:
        """Read `QS`, `qs`, `TH` or `10h`."""
        if isinstance(text, str) and text in _SPELLINGS:
            return _SPELLINGS[text]
        raise NotACardError(text)

    def __bool__(self) -> bool:
        # The two of clubs is card 0, and no less a card.
        return True

    def __repr__(self) -> str:
        return self.text

    __str__ = __repr__


DECK = tuple(Card(place) for place in range(4 * SUIT_SIZE))

_SPELLINGS = {
    rank + suit: card
    for card in DECK
    for rank in (card.text[0], card.text[0].lower(), card.text[0].replace("T", "10"))
    for suit in (card.text[1], card.text[1].lower())
}


def _holdings(cards: Sequence[T]) -> list[tuple[T, ...]]:
    """Every holding in a suit, indexed by its bits, which makes listing a set four look-ups."""
    holdings: list[tuple[T, ...]] = [()]
    for card in cards:
        holdings += [(*lower, card) for lower in holdings]
    return holdings


_BY_SUIT = [[card for card in DECK if card.suit is suit] for suit in Suit]
_CLUBS, _DIAMONDS, _HEARTS, _SPADES = map(_holdings, _BY_SUIT)
_TEXTS = [_holdings([card.text for card in cards]) for cards in _BY_SUIT]


class CardSet(int):
    """An immutable set of cards, one bit each. It iterates in deck order.

    Its methods work on `real`, the same bits as a plain `int`. Callers use only the methods.
    """

    __slots__ = ()

    @staticmethod
    def of(cards: Iterable[Card]) -> CardSet:
        bits = 0
        for card in cards:
            bits |= card.bit
        return CardSet(bits)

    @staticmethod
    def parse(text: str) -> CardSet:
        """Read cards separated by spaces, as `str` writes them."""
        return CardSet.of(map(Card.parse, text.split()))

    @property
    def lowest(self) -> Card:
        """The first card in deck order."""
        if not self:
            raise ValueError("An empty set has no lowest card.")
        return DECK[(self.real & -self).bit_length() - 1]

    @property
    def highest(self) -> Card:
        """The last card in deck order."""
        if not self:
            raise ValueError("An empty set has no highest card.")
        return DECK[self.bit_length() - 1]

    def meets(self, other: int) -> bool:
        """Whether the two sets share a card."""
        return self.real & other.real != 0

    def in_suit(self, suit: Suit) -> CardSet:
        return CardSet(self.real & _SUIT_BITS[suit])

    def above(self, card: Card) -> CardSet:
        """The cards here that beat `card` in its own suit."""
        return CardSet(self.real & _ABOVE[card])

    def below(self, card: Card) -> CardSet:
        """The cards here that lose to `card` in its own suit."""
        return CardSet(self.real & _BELOW[card])

    def around(self, card: Card) -> tuple[int, int]:
        """How many cards here are below `card`, and how many are above it."""
        bits = self.real
        return (bits & _BELOW[card]).bit_count(), (bits & _ABOVE[card]).bit_count()

    def by_suit(self) -> list[tuple[Card, ...]]:
        """The cards of each suit that is here, lowest first."""
        bits = self.real
        suits = (
            _CLUBS[bits & _ONE_SUIT],
            _DIAMONDS[bits >> SUIT_SIZE & _ONE_SUIT],
            _HEARTS[bits >> 2 * SUIT_SIZE & _ONE_SUIT],
            _SPADES[bits >> 3 * SUIT_SIZE],
        )
        return [*filter(None, suits)]

    def with_card(self, card: Card) -> CardSet:
        return CardSet(card.bit | self.real)

    def without_card(self, card: Card) -> CardSet:
        return CardSet(~card.bit & self.real)

    def cards(self) -> tuple[Card, ...]:
        bits = self.real
        return (
            _CLUBS[bits & _ONE_SUIT]
            + _DIAMONDS[bits >> SUIT_SIZE & _ONE_SUIT]
            + _HEARTS[bits >> 2 * SUIT_SIZE & _ONE_SUIT]
            + _SPADES[bits >> 3 * SUIT_SIZE]
        )

    def texts(self) -> list[str]:
        if not self:
            return []
        bits, (clubs, diamonds, hearts, spades) = self.real, _TEXTS
        return [
            *clubs[bits & _ONE_SUIT],
            *diamonds[bits >> SUIT_SIZE & _ONE_SUIT],
            *hearts[bits >> 2 * SUIT_SIZE & _ONE_SUIT],
            *spades[bits >> 3 * SUIT_SIZE],
        ]

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards())

    __len__ = int.bit_count

    def __contains__(self, card: Card) -> bool:
        return self.real & card.bit != 0

    def __and__(self, other: int) -> CardSet:
        return CardSet(self.real & other.real)

    def __or__(self, other: int) -> CardSet:
        return CardSet(self.real | other.real)

    def __sub__(self, other: int) -> CardSet:
        return CardSet(self.real & ~other)

    def __str__(self) -> str:
        return " ".join(self.texts())

    def __repr__(self) -> str:
        return f"CardSet.parse({str(self)!r})"


NO_CARDS = CardSet(0)
ALL_CARDS = CardSet.of(DECK)
SUIT_CARDS = tuple(CardSet(_ONE_SUIT << suit * SUIT_SIZE) for suit in Suit)
CLUBS, DIAMONDS, HEARTS, SPADES = SUIT_CARDS
TWO_OF_CLUBS = Card.parse("2C")
QUEEN_OF_SPADES = Card.parse("QS")
POINT_CARDS = HEARTS.with_card(QUEEN_OF_SPADES)

_SUIT_BITS = tuple(map(int, SUIT_CARDS))
_BELOW = tuple(_SUIT_BITS[card.suit] & card.bit - 1 for card in DECK)
_ABOVE = tuple(_SUIT_BITS[card.suit] & -2 * card.bit for card in DECK)

Move = Card | CardSet
"""A play is one card, and a pass is a set of three."""


def cards_of(move: Move) -> CardSet:
    return move if isinstance(move, CardSet) else CardSet.of([move])
