"""All that one seat may know. Sockets, hints and bots get a view and nothing else."""

from __future__ import annotations

from enum import StrEnum
from typing import Literal, NamedTuple, NotRequired, TypedDict, cast

from app.hearts.board import Board
from app.hearts.cards import ALL_CARDS, NO_CARDS, CardSet
from app.hearts.match import Match
from app.hearts.rules import Rules, RulesJson
from app.hearts.seats import SEATS, BySeat, PassDirection, Seat, not_a_seat


class Phase(StrEnum):
    PASSING = "passing"
    PLAYING = "playing"
    OVER = "over"


class View(NamedTuple):
    seat: Seat
    hand_no: int
    phase: Phase
    hand: CardSet
    passed: CardSet
    received: CardSet
    board: Board
    totals: BySeat[int]
    legal: CardSet
    """The whole hand while a pass is due, and empty while the seat waits."""

    @staticmethod
    def of(match: Match, seat: Seat) -> View:
        """The only way out for hidden cards: each field is put in, and none is filtered."""
        if seat not in SEATS:
            raise ValueError(not_a_seat(seat))
        hand = match.hand
        held, passed, board = hand.held[seat], hand.passed[seat], hand.board
        if hand.is_passing:
            phase, legal = Phase.PASSING, NO_CARDS if passed else held
        elif match.winner is None:
            phase, legal = Phase.PLAYING, board.legal(held) if board.turn == seat else NO_CARDS
        else:
            phase, legal = Phase.OVER, NO_CARDS
        received = hand.received(seat)
        return View(seat, hand.number, phase, held, passed, received, board, match.totals, legal)

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def pass_direction(self) -> PassDirection:
        return self.board.rules.pass_direction(self.hand_no)

    @property
    def unseen(self) -> CardSet:
        """The cards that the other three still hold, those passed to them included."""
        return ALL_CARDS - self.hand - self.board.played


PhaseText = Literal["passing", "playing", "over"]
DirectionText = Literal["left", "right", "across", "none"]


class TrickJson(TypedDict):
    leader: Seat
    cards: list[str]


class ViewJson(TypedDict):
    """All that one seat may know. Every list of four numbers is by seat."""

    seat: Seat
    hand_no: int
    phase: PhaseText
    pass_direction: DirectionText
    hand: list[str]
    passed: list[str]
    received: list[str]
    tricks: list[TrickJson]
    totals: list[int]
    turn: Seat | None
    legal: list[str]
    points: list[int]
    hearts_broken: bool
    scores: list[list[int]]
    winner: Seat | None
    rules: NotRequired[RulesJson]


def view_json(match: Match, seat: Seat) -> ViewJson:
    """A seat's view as it is sent, with the score sheet that everyone sees."""
    view = View.of(match, seat)
    board = view.board
    told: ViewJson = {
        "seat": seat,
        "hand_no": view.hand_no,
        "phase": cast(PhaseText, str(view.phase)),
        "pass_direction": cast(DirectionText, str(view.pass_direction)),
        "hand": view.hand.texts(),
        "passed": view.passed.texts(),
        "received": view.received.texts(),
        "tricks": _tricks_json(board),
        "totals": list(view.totals),
        "turn": board.turn if view.phase is Phase.PLAYING else None,
        "legal": view.legal.texts(),
        "points": list(board.points),
        "hearts_broken": board.hearts_broken,
        "scores": [list(hand.scores) for hand in match.scored],
        "winner": match.winner,
    }
    if not board.rules.is_standard:
        told["rules"] = board.rules.to_json()
    return told


def _tricks_json(board: Board) -> list[TrickJson]:
    tricks: list[TrickJson] = [
        {"leader": leader, "cards": [first.text, second.text, third.text, last.text]}
        for leader, (first, second, third, last) in board.finished
    ]
    leader, cards = board.trick
    if cards:
        tricks.append({"leader": leader, "cards": [card.text for card in cards]})
    return tricks
