"""Reads a view from its JSON form, and refuses any that no game could produce."""

from enum import StrEnum
from itertools import combinations
from typing import TypeVar

from app.hearts.board import Board
from app.hearts.cards import ALL_CARDS, NO_CARDS, TWO_OF_CLUBS, Card, CardSet
from app.hearts.deal import HAND_SIZE
from app.hearts.errors import ImpossibleViewError, NotACardError
from app.hearts.hand import BEFORE_PLAY, PASS_SIZE
from app.hearts.seats import SEATS, BySeat, PassDirection, by_seat
from app.hearts.trick import Trick
from app.hearts.view import Phase, View

Choice = TypeVar("Choice", bound=StrEnum)

_FIELDS = (
    *("seat", "hand_no", "phase", "pass_direction"),
    *("hand", "passed", "received", "tricks", "totals"),
)
_LARGEST_NUMBER = 1_000_000


def read_view(fields: object) -> View:
    """Build a view from the nine fields that define it; any others are ignored.

    Before the opening lead, a seat without the two of clubs cannot know who is on turn, so the
    board of such a view names an arbitrary other seat.
    """
    if not isinstance(fields, dict):
        raise ImpossibleViewError("A view is a JSON object.")
    missing = [name for name in _FIELDS if name not in fields]
    _require(not missing, f"The view has no {', '.join(missing)}.")
    seat = _number(fields["seat"], "seat", 0, 3)
    hand_no = _number(fields["hand_no"], "hand_no", 1, _LARGEST_NUMBER)
    phase = _choice(fields["phase"], "phase", Phase)
    direction = _choice(fields["pass_direction"], "pass_direction", PassDirection)
    due = PassDirection.of_hand(hand_no)
    _require(direction is due, f"The pass_direction of hand {hand_no} is {due}.")
    hand, passed, received = (_card_set(fields[f], f) for f in ("hand", "passed", "received"))
    tricks, totals = _tricks(fields["tricks"]), _totals(fields["totals"])

    if phase is Phase.PASSING:
        _require(direction is not PassDirection.NONE, f"Hand {hand_no} has no pass.")
        _require(not tricks and not received, "Nothing is received or played during the pass.")
        _require(len(passed) in (0, PASS_SIZE), "A pass is three cards.")
        _require(not hand & passed, "A passed card has left the hand.")
        _require(len(hand | passed) == HAND_SIZE, "The hand and its pass make 13 cards.")
        legal = NO_CARDS if passed else hand
        return View(seat, hand_no, phase, hand, passed, received, BEFORE_PLAY, totals, legal)

    opener = seat if TWO_OF_CLUBS in hand else (seat + 1) % 4
    board, played, ruled_out = _replay(tricks, tricks[0].leader if tricks else opener)
    _require(board.is_played_out == (phase is Phase.OVER), f"The tricks do not fit phase {phase}.")
    legal = board.legal(hand) if board.turn == seat else NO_CARDS
    view = View(seat, hand_no, phase, hand, passed, received, board, totals, legal)
    _check_own_cards(view, played[seat], ruled_out[seat])
    _check_other_hands(view, played, ruled_out)
    return view


def _replay(tricks: list[Trick], opener: int) -> tuple[Board, list[CardSet], list[CardSet]]:
    """The board, each seat's played cards, and the cards that its plays prove it lacks."""
    board = Board.led_by(opener)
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


def _number(value: object, name: str, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ImpossibleViewError(f"{name} must be a whole number from {least} to {most}.")
    return value


def _choice(value: object, name: str, choices: type[Choice]) -> Choice:
    for choice in choices:
        if value == choice.value:
            return choice
    raise ImpossibleViewError(f"{name} must be one of {', '.join(choices)}.")


def _list(value: object, name: str) -> list[object]:
    if not isinstance(value, list):
        raise ImpossibleViewError(f"{name} must be a list.")
    return value


def _cards(value: object, name: str) -> tuple[Card, ...]:
    try:
        return tuple(map(Card.parse, _list(value, name)))
    except NotACardError as error:
        raise ImpossibleViewError(f"In {name}, {error}") from error


def _card_set(value: object, name: str) -> CardSet:
    listed = _cards(value, name)
    cards = CardSet.of(listed)
    _require(len(cards) == len(listed), f"{name} lists a card twice.")
    return cards


def _tricks(value: object) -> list[Trick]:
    tricks = []
    for trick in _list(value, "tricks"):
        if not isinstance(trick, dict):
            raise ImpossibleViewError("A trick is an object with a leader and cards.")
        cards = _cards(trick.get("cards"), "a trick's cards")
        _require(1 <= len(cards) <= 4, "A trick has one to four cards.")
        tricks.append(Trick(_number(trick.get("leader"), "A trick's leader", 0, 3), cards))
    return tricks


def _totals(value: object) -> BySeat[int]:
    totals = _list(value, "totals")
    _require(len(totals) == 4, "totals has four numbers.")
    return by_seat([_number(total, "A total", 0, _LARGEST_NUMBER) for total in totals])
