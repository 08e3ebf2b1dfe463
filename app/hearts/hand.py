"""One hand, from the deal to the last trick. It holds hidden cards: seats get a `View`."""

from __future__ import annotations

from typing import NamedTuple, get_args

from app.hearts.board import Board
from app.hearts.cards import NO_CARDS, TWO_OF_CLUBS, Card, Cards, CardSet, cards_of, read_move
from app.hearts.errors import IllegalMoveError, Rule
from app.hearts.rules import STANDARD_RULES, Passing, Rules
from app.hearts.seats import SEATS, BySeat, PassDirection, Seat, by_seat, not_a_seat, with_seat

PASS_SIZE = 3
_NO_PASSES = (NO_CARDS, NO_CARDS, NO_CARDS, NO_CARDS)
_GIVERS = {
    rules.passing: [[rules.pass_direction(n).giver(seat) for seat in SEATS] for n in range(4)]
    for rules in (Rules(passing=passing) for passing in get_args(Passing))
}


class Hand(NamedTuple):
    number: int
    held: BySeat[CardSet]
    passed: BySeat[CardSet]
    is_passing: bool
    board: Board

    @staticmethod
    def dealt(number: int, cards: BySeat[CardSet], rules: Rules = STANDARD_RULES) -> Hand:
        if len(cards) != len(SEATS):
            raise ValueError(f"A deal has cards for four seats, and this has {len(cards)}.")
        cards = by_seat([held if isinstance(held, CardSet) else CardSet(held) for held in cards])
        _require_no_card_twice(cards)
        board = before_play(rules)
        if rules.pass_direction(number) is PassDirection.NONE:
            return Hand(number, cards, _NO_PASSES, False, _opening_board(cards, rules))
        return Hand(number, cards, _NO_PASSES, True, board)

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def pass_direction(self) -> PassDirection:
        return self.board.rules.pass_direction(self.number)

    def received(self, seat: Seat) -> CardSet:
        number, _, passed, is_passing, board = self
        return NO_CARDS if is_passing else passed[_GIVERS[board.rules.passing][number % 4][seat]]

    def after_pass(self, seat: Seat, cards: Cards) -> Hand:
        if seat not in SEATS:
            raise IllegalMoveError(Rule.NOT_YOUR_TURN, not_a_seat(seat))
        if not isinstance(cards, CardSet):
            cards = cards_of(read_move(cards))
        if not self.is_passing or self.passed[seat]:
            raise IllegalMoveError(Rule.BAD_PASS, "You have no pass to make now.")
        if len(cards) != PASS_SIZE:
            raise IllegalMoveError(Rule.BAD_PASS)
        if cards - self.held[seat]:
            raise IllegalMoveError(Rule.CARD_NOT_HELD)
        held = with_seat(self.held, seat, self.held[seat] - cards)
        passed = with_seat(self.passed, seat, cards)
        if not all(passed):
            return Hand(self.number, held, passed, True, self.board)
        held = exchange(held, passed, self.pass_direction)
        return Hand(self.number, held, passed, False, _opening_board(held, self.rules))

    def after_play(self, seat: Seat, card: Card) -> Hand:
        number, held, passed, is_passing, board = self
        if is_passing or seat != board.turn:
            raise IllegalMoveError(Rule.NOT_YOUR_TURN, None if seat in SEATS else not_a_seat(seat))
        if rule := board.broken_rule(held[seat], card):
            raise IllegalMoveError(rule)
        held = with_seat(held, seat, held[seat].without_card(card))
        return Hand(number, held, passed, False, board.after(card))


def exchange(
    held: BySeat[CardSet], passed: BySeat[CardSet], direction: PassDirection
) -> BySeat[CardSet]:
    """What each seat holds once the passes have changed hands."""
    return by_seat([held[seat] - passed[seat] | passed[direction.giver(seat)] for seat in SEATS])


def before_play(rules: Rules) -> Board:
    """The board while cards are passed. Its leader is fixed, so it tells nothing of the deal."""
    return Board.led_by(0, rules)


def _require_no_card_twice(held: BySeat[CardSet]) -> None:
    dealt = NO_CARDS
    for cards in held:
        if dealt.meets(cards):
            raise ValueError(f"Dealt to two seats: {dealt & cards}.")
        dealt |= cards


def _opening_board(held: BySeat[CardSet], rules: Rules) -> Board:
    for seat in SEATS:
        if TWO_OF_CLUBS in held[seat]:
            return Board.led_by(seat, rules)
    raise ValueError("Nobody was dealt the two of clubs.")
