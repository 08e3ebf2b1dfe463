"""The part of a hand that lies face up, and the rules for what may be played to it."""

from __future__ import annotations

from typing import NamedTuple

from app.hearts.cards import (
    ALL_CARDS,
    HEARTS,
    JACK_OF_DIAMONDS,
    NO_CARDS,
    POINT_CARDS,
    SUIT_CARDS,
    TWO_OF_CLUBS,
    Card,
    CardSet,
)
from app.hearts.errors import Rule
from app.hearts.rules import JACK_POINTS, STANDARD_RULES, Rules
from app.hearts.seats import NO_POINTS, SEATS, BySeat, Seat, not_a_seat, with_seat
from app.hearts.trick import Trick

Demand = tuple[Rule, CardSet]
"""A seat that holds any of these cards must play one of them, or break this rule."""

_LEAD_TWO_OF_CLUBS: Demand = (Rule.MUST_LEAD_TWO_OF_CLUBS, CardSet.of([TWO_OF_CLUBS]))
_FOLLOW: tuple[Demand, ...] = tuple((Rule.MUST_FOLLOW_SUIT, suit) for suit in SUIT_CARDS)
_PLAY_NO_POINTS: Demand = (Rule.NO_POINTS_ON_FIRST_TRICK, ALL_CARDS - POINT_CARDS)
_LEAD_NO_HEART: Demand = (Rule.HEARTS_NOT_BROKEN, ALL_CARDS - HEARTS)
_UNLED = tuple(Trick(leader) for leader in SEATS)
# Twice as quick as a named tuple's own constructor, and every play makes two.
_of_fields = tuple.__new__


class Board(NamedTuple):
    """All that the four seats have seen of a hand."""

    trick: Trick
    """The trick in progress. It has no cards while its leader is to play."""
    finished: tuple[Trick, ...] = ()
    played: CardSet = NO_CARDS
    points: BySeat[int] = NO_POINTS
    """What each seat has taken, the Jack included."""
    voids: BySeat[CardSet] = (NO_CARDS, NO_CARDS, NO_CARDS, NO_CARDS)
    """For each seat, all thirteen cards of every suit that it has failed to follow."""
    rules: Rules = STANDARD_RULES

    @staticmethod
    def led_by(leader: Seat, rules: Rules = STANDARD_RULES) -> Board:
        if leader not in SEATS:
            raise ValueError(not_a_seat(leader))
        if not isinstance(rules, Rules):
            raise TypeError(f"Give Rules, not {type(rules).__name__}: see Rules.from_json.")
        return Board(_UNLED[leader], rules=rules)

    @property
    def turn(self) -> Seat:
        trick = self.trick
        return (trick.leader + len(trick.cards)) % 4

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The tricks that have at least one card."""
        return (*self.finished, self.trick) if self.trick.cards else self.finished

    @property
    def hearts_broken(self) -> bool:
        return self.played.meets(POINT_CARDS if self.rules.queen_breaks_hearts else HEARTS)

    @property
    def jack_taker(self) -> Seat | None:
        """Who has taken the jack of diamonds, where it scores."""
        return self.taker_of(JACK_OF_DIAMONDS) if self.rules.jack_of_diamonds else None

    @property
    def penalties(self) -> BySeat[int]:
        """What each seat has taken in hearts and the queen of spades."""
        taker, points = self.jack_taker, self.points
        return points if taker is None else with_seat(points, taker, points[taker] - JACK_POINTS)

    @property
    def is_played_out(self) -> bool:
        return self.played == ALL_CARDS

    def taker_of(self, card: Card) -> Seat | None:
        """Who won the finished trick that holds `card`, if there is one."""
        card = Card.parse(card)
        return next((trick.winner for trick in self.finished if card in trick.cards), None)

    def demands(self) -> tuple[Demand, ...]:
        """What the rules ask of the next card. Only the first that a seat can meet binds it."""
        is_first_trick = not self.finished
        if cards := self.trick.cards:
            follow_suit = _FOLLOW[cards[0].suit]
            if is_first_trick and not self.rules.points_on_first_trick:
                return (follow_suit, _PLAY_NO_POINTS)
            return (follow_suit,)
        if is_first_trick:
            return (_LEAD_TWO_OF_CLUBS,)
        return () if self.hearts_broken else (_LEAD_NO_HEART,)

    def legal(self, held: CardSet) -> CardSet:
        for _, demanded in self.demands():
            if allowed := demanded & held:
                return allowed
        return held if type(held) is CardSet else CardSet(held)

    def broken_rule(self, held: CardSet, card: Card) -> Rule | None:
        """The rule that playing `card` out of `held` would break, if any."""
        if type(held) is not CardSet:
            held = CardSet(held)
        if card not in held:
            return Rule.CARD_NOT_HELD
        for rule, demanded in self.demands():
            if card in demanded:
                return None
            if held.meets(demanded):
                return rule
        return None

    def after(self, card: Card) -> Board:
        """The board once the seat on turn has played `card`, which the caller has checked."""
        (leader, cards), finished, played, points, voids, rules = self
        try:
            suit = card.suit
        except AttributeError:
            return self.after(Card.parse(card))
        if cards and suit is not cards[0].suit:
            seat = self.turn
            voids = with_seat(voids, seat, voids[seat] | SUIT_CARDS[cards[0].suit])
        trick = _of_fields(Trick, (leader, (*cards, card)))
        if len(cards) == 3:
            winner = trick.winner
            if taken := rules.trick_points(trick):
                points = with_seat(points, winner, points[winner] + taken)
            finished, trick = (*finished, trick), _UNLED[winner]
        return _of_fields(Board, (trick, finished, played.with_card(card), points, voids, rules))
