"""Cards, and sets of cards.

Text is taken wherever a card is. It is read in an `except`, which costs the fast case nothing.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import Any, SupportsIndex, TypeVar, overload

from app.hearts.errors import IllegalMoveError, NotACardError, Rule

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

    def __new__(cls, place: int | str) -> Card:
        """From a place in deck order, or from text."""
        is_place = isinstance(place, SupportsIndex) and 0 <= int(place) < 4 * SUIT_SIZE
        return super().__new__(cls, place if is_place else Card.parse(place))

    def __init__(self, place: int | str) -> None:
        place = int(self)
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
        if isinstance(text, Card):
            return text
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

# It skips the reading that `CardSet.__new__` does.
_of_bits = int.__new__


class CardSet(int):
    """An immutable set of cards, one bit each. It iterates in deck order.

    Its methods work on `real`, the same bits as a plain `int`. Callers use only the methods.
    """

    __slots__ = ()

    _bits: int = vars(int)["real"]
    """`real` under a name that a `Card` lacks, whose number must never be taken for bits."""

    def __new__(cls, cards: Cards | int = 0) -> CardSet:
        """From a card, text, any iterable of those, or a set's own number."""
        if isinstance(cards, Card):
            return _of_bits(cls, cards.bit)
        if isinstance(cards, int | SupportsIndex):
            return _of_bits(cls, cards)
        if isinstance(cards, Iterable) and not isinstance(cards, bytes):
            return CardSet.of(cards)
        raise NotACardError(cards)

    @staticmethod
    def of(cards: Iterable[Card | str]) -> CardSet:
        bits = 0
        card: Any
        for card in cards:
            try:
                bits |= card.bit
            except AttributeError:
                if isinstance(cards, str):
                    return CardSet.of(cards.split())
                bits |= Card.parse(card).bit
        return _of_bits(CardSet, bits)

    @staticmethod
    def parse(text: str) -> CardSet:
        """Read cards separated by spaces, as `str` writes them."""
        return CardSet(text)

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

    def meets(self, other: CardSet) -> bool:
        """Whether the two sets share a card."""
        try:
            return self.real & other._bits != 0
        except AttributeError:
            return self.meets(CardSet(other))

    def in_suit(self, suit: Suit) -> CardSet:
        try:
            return _of_bits(CardSet, self.real & _SUIT_BITS[suit])
        except (TypeError, IndexError):
            raise ValueError(f"{suit!r} is not a suit: give one such as Suit.HEARTS.") from None

    def above(self, card: Card) -> CardSet:
        """The cards here that beat `card` in its own suit."""
        try:
            return _of_bits(CardSet, self.real & _ABOVE[card])
        except (TypeError, IndexError):
            return self.above(Card.parse(card))

    def below(self, card: Card) -> CardSet:
        """The cards here that lose to `card` in its own suit."""
        try:
            return _of_bits(CardSet, self.real & _BELOW[card])
        except (TypeError, IndexError):
            return self.below(Card.parse(card))

    def around(self, card: Card) -> tuple[int, int]:
        """How many cards here are below `card`, and how many are above it."""
        bits = self.real
        try:
            return (bits & _BELOW[card]).bit_count(), (bits & _ABOVE[card]).bit_count()
        except (TypeError, IndexError):
            return self.around(Card.parse(card))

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
        try:
            return _of_bits(CardSet, card.bit | self.real)
        except AttributeError:
            return self.with_card(Card.parse(card))

    def without_card(self, card: Card) -> CardSet:
        try:
            return _of_bits(CardSet, ~card.bit & self.real)
        except AttributeError:
            return self.without_card(Card.parse(card))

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

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> CardSet: ...
    def __getitem__(self, index: int | slice) -> Move:
        """In deck order, so that `random.choice(legal)` is a play and `legal[-3:]` a pass."""
        found = self.cards()[index]
        return found if isinstance(found, Card) else CardSet.of(found)

    def __contains__(self, card: Card) -> bool:
        try:
            return self.real & card.bit != 0
        except AttributeError:
            return Card.parse(card) in self

    def __and__(self, other: Any) -> CardSet:
        try:
            return _of_bits(CardSet, self.real & other._bits)
        except AttributeError:
            return self & CardSet(other)

    def __or__(self, other: Any) -> CardSet:
        try:
            return _of_bits(CardSet, self.real | other._bits)
        except AttributeError:
            return self | CardSet(other)

    def __sub__(self, other: Any) -> CardSet:
        try:
            return _of_bits(CardSet, self.real & ~other._bits)
        except AttributeError:
            return self - CardSet(other)

    def __str__(self) -> str:
        return " ".join(self.texts())

    def __repr__(self) -> str:
        return f"CardSet.parse({str(self)!r})"


NO_CARDS = CardSet(0)
ALL_CARDS = CardSet.of(DECK)
SUIT_CARDS = tuple(CardSet(_ONE_SUIT << suit * SUIT_SIZE) for suit in Suit)
CLUBS, DIAMONDS, HEARTS, SPADES = SUIT_CARDS
TWO_OF_CLUBS = Card.parse("2C")
JACK_OF_DIAMONDS = Card.parse("JD")
QUEEN_OF_SPADES = Card.parse("QS")
POINT_CARDS = HEARTS.with_card(QUEEN_OF_SPADES)

_SUIT_BITS = tuple(map(int, SUIT_CARDS))
_BELOW = tuple(_SUIT_BITS[card.suit] & card.bit - 1 for card in DECK)
_ABOVE = tuple(_SUIT_BITS[card.suit] & -2 * card.bit for card in DECK)

Move = Card | CardSet
"""A play is one card, and a pass is a set of three."""

Cards = Card | Iterable[Card | str]
"""Any way to name cards: one, text such as `"2C 3C"`, or a collection."""


def read_move(move: object) -> Move:
    """One card is a play. Several, or a collection of any size, are a pass."""
    if isinstance(move, Card | CardSet):
        return move
    if isinstance(move, str) and len(move.split()) > 1:
        move = move.split()
    if isinstance(move, str | bytes) or not isinstance(move, Iterable):
        return Card.parse(move)
    listed = [*move]
    cards = CardSet.of(listed)
    # Four cards with one repeated must not shrink into a good pass.
    if len(cards) != len(listed):
        raise IllegalMoveError(Rule.BAD_PASS)
    return cards


def cards_of(move: Move) -> CardSet:
    return move if isinstance(move, CardSet) else CardSet.of([move])
