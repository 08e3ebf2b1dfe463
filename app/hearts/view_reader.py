"""Reads a view from its JSON form, and refuses any that no game could produce."""

from itertools import combinations
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from app.hearts.board import Board
from app.hearts.cards import ALL_CARDS, NO_CARDS, TWO_OF_CLUBS, Card, CardSet
from app.hearts.deal import HAND_SIZE
from app.hearts.errors import BadRulesError, ImpossibleViewError
from app.hearts.hand import PASS_SIZE, before_play
from app.hearts.rules import STANDARD_RULES, Rules
from app.hearts.seats import SEATS, PassDirection, by_seat
from app.hearts.trick import Trick
from app.hearts.view import Phase, View

_LARGEST_NUMBER = 1_000_000
_Seat = Annotated[int, Meta(ge=0, le=3)]


class _ToldTrick(Struct):
    leader: _Seat
    cards: Annotated[tuple[Card, ...], Meta(min_length=1, max_length=4)]


class _ToldView(Struct):
    seat: _Seat
    hand_no: Annotated[int, Meta(ge=1, le=_LARGEST_NUMBER)]
    # The error for a pattern lists the phases. That for an enum repeats the text, however long.
    phase: Annotated[str, Meta(pattern=rf"^({'|'.join(Phase)})\Z")]
    pass_direction: str
    hand: list[Card]
    passed: list[Card]
    received: list[Card]
    tricks: list[_ToldTrick]
    totals: list[Annotated[int, Meta(ge=-_LARGEST_NUMBER, le=_LARGEST_NUMBER)]]
    rules: Any = None


def read_view(fields: object) -> View:
    """Build a view from the nine fields that define it, and `rules` if given. Others are ignored.

    Before the opening lead, a seat without the two of clubs cannot know who is on turn, so the
    board of such a view names an arbitrary other seat.
    """
    told = _told(fields)
    seat, hand_no, phase = told.seat, told.hand_no, Phase(told.phase)
    rules = _rules(told.rules)
    direction = rules.pass_direction(hand_no)
    _require(
        told.pass_direction == direction, f"The pass_direction of hand {hand_no} is {direction}."
    )
    _require(len(told.totals) == len(SEATS), "totals has four numbers.")
    _require(
        min(told.totals) >= 0 or rules.has_negative_scores, "These rules give no totals below 0."
    )
    hand, passed = _card_set(told.hand, "hand"), _card_set(told.passed, "passed")
    received, totals = _card_set(told.received, "received"), by_seat(told.totals)
    tricks = [Trick._make((trick.leader, trick.cards)) for trick in told.tricks]

    if phase is Phase.PASSING:
        _require(direction is not PassDirection.NONE, f"Hand {hand_no} has no pass.")
        _require(not tricks and not received, "Nothing is received or played during the pass.")
        _require(len(passed) in (0, PASS_SIZE), "A pass is three cards.")
        _require(not hand & passed, "A passed card has left the hand.")
        _require(len(hand | passed) == HAND_SIZE, "The hand and its pass make 13 cards.")
        legal = NO_CARDS if passed else hand
        return View(seat, hand_no, phase, hand, passed, received, before_play(rules), totals, legal)

    opener = seat if TWO_OF_CLUBS in hand else (seat + 1) % 4
    board, played, ruled_out = _replay(tricks, tricks[0].leader if tricks else opener, rules)
    _require(board.is_played_out == (phase is Phase.OVER), f"The tricks do not fit phase {phase}.")
    legal = board.legal(hand) if board.turn == seat else NO_CARDS
    view = View(seat, hand_no, phase, hand, passed, received, board, totals, legal)
    _check_own_cards(view, played[seat], ruled_out[seat])
    _check_other_hands(view, played, ruled_out)
    return view


def _told(fields: object) -> _ToldView:
    if isinstance(fields, dict):
        # msgspec refuses a name that is not text, even of a field that it would ignore.
        fields = {name: fields[name] for name in _ToldView.__struct_fields__ if name in fields}
    try:
        return msgspec.convert(fields, _ToldView, dec_hook=lambda _, text: Card.parse(text))
    except (msgspec.ValidationError, UnicodeError) as error:
        raise ImpossibleViewError(f"That is no view. {error}.") from None


def _rules(told: object) -> Rules:
    try:
        return STANDARD_RULES if told is None else Rules.from_json(told)
    except BadRulesError as error:
        raise ImpossibleViewError(str(error)) from None


def _replay(
    tricks: list[Trick], opener: int, rules: Rules
) -> tuple[Board, list[CardSet], list[CardSet]]:
    """The board, each seat's played cards, and the cards that its plays prove it lacks."""
    board = Board.led_by(opener, rules)
    played, ruled_out = [NO_CARDS] * 4, [NO_CARDS] * 4
    for number, trick in enumerate(tricks, 1):
        _require(not board.trick.cards, f"Trick {number} starts before the last is finished.")
        _require(trick.leader == board.turn, f"Trick {number} is led by seat {board.turn}.")
        for seat, card in trick.plays():
            _require(card not in board.played, f"{card} is played twice.")
            _require(card not in ruled_out[seat], f"Seat {seat} broke a rule by keeping {card}.")
            _require(bool(board.played) or card is TWO_OF_CLUBS, "The first lead is 2C.")
            for _, demanded in board.demands():
                if card in demanded:
                    break
                ruled_out[seat] |= demanded
            played[seat] = played[seat].with_card(card)
            board = board.after(card)
    return board, played, ruled_out


def _check_own_cards(view: View, played: CardSet, ruled_out: CardSet) -> None:
    both = view.hand & view.board.played
    _require(not both, f"Both held and played: {both}.")
    own = view.hand | played
    _require(len(own) == HAND_SIZE, f"The hand should have {HAND_SIZE - len(played)} cards.")
    kept = view.hand & ruled_out
    _require(not kept, f"Seat {view.seat} broke a rule by keeping {kept}.")
    size = 0 if view.pass_direction is PassDirection.NONE else PASS_SIZE
    _require(
        len(view.passed) == len(view.received) == size,
        f"In hand {view.hand_no}, passed and received have {size} cards each.",
    )
    _require(not view.passed & own, "A passed card has left the hand.")
    _require(not view.received - own, "A received card is held, or was played by this seat.")


def _check_other_hands(view: View, played: list[CardSet], ruled_out: list[CardSet]) -> None:
    """By Hall's theorem, the unseen cards can be dealt if every group of seats can be filled."""
    others = [seat for seat in SEATS if seat != view.seat]
    receiver = view.pass_direction.receiver(view.seat)
    may_hold = {seat: view.unseen - ruled_out[seat] for seat in others}
    for seat in others:
        if seat != receiver:
            _require(not played[seat] & view.passed, f"Seat {seat} played a card not passed to it.")
            may_hold[seat] -= view.passed
    for size in (1, 2, 3):
        for group in combinations(others, size):
            barred = ALL_CARDS
            for seat in group:
                barred -= may_hold[seat]
            needed = sum(HAND_SIZE - len(played[seat]) for seat in group)
            _require(len(ALL_CARDS - barred) >= needed, "No deal fits the voids that were shown.")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ImpossibleViewError(otherwise)


def _card_set(listed: list[Card], name: str) -> CardSet:
    cards = CardSet.of(listed)
    _require(len(cards) == len(listed), f"{name} lists a card twice.")
    return cards
