"""A match is a value: a move gives the next value and its events."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from app.hearts.cards import QUEEN_OF_SPADES, Card, Cards, CardSet, read_move
from app.hearts.deal import deal
from app.hearts.errors import IllegalMoveError, Rule
from app.hearts.events import Event, HandScored, MatchOver, Passed, Played, TrickWon
from app.hearts.hand import Hand, exchange
from app.hearts.rules import STANDARD_RULES, Rules, moon_shooter, totals_after
from app.hearts.seats import NO_POINTS, SEATS, BySeat, Seat, not_a_seat


class ScoredHand(NamedTuple):
    """The little that a match remembers of a finished hand."""

    scores: BySeat[int]
    moon: Seat | None
    queen_taker: Seat
    passed: BySeat[CardSet]


class Match(NamedTuple):
    seed: str
    hand: Hand
    seq: int = 0
    """The passes and plays made so far, by all four seats."""
    scored: tuple[ScoredHand, ...] = ()
    totals: BySeat[int] = NO_POINTS
    winner: Seat | None = None

    @staticmethod
    def start(seed: str, rules: Rules = STANDARD_RULES) -> Match:
        return Match(seed, Hand.dealt(1, deal(seed, 1), rules))

    @property
    def rules(self) -> Rules:
        return self.hand.board.rules

    def replay(self, moves: Iterable[tuple[Seat, Cards]]) -> Match:
        match = self
        for seat, move in moves:
            match, _ = match.after(seat, move)
        return match

    def awaited(self) -> tuple[Seat, ...]:
        """The seats that have a decision to make, in seat order."""
        hand = self.hand
        if hand.is_passing:
            return tuple(seat for seat in SEATS if not hand.passed[seat])
        return (hand.board.turn,) if self.winner is None else ()

    def after(self, seat: Seat, move: Cards) -> tuple[Match, list[Event]]:
        """Make a move, or raise `IllegalMoveError` naming the rule that it breaks."""
        seed, hand, seq, scored, totals, winner = self
        if winner is not None:
            raise IllegalMoveError(Rule.MATCH_OVER)
        events: list[Event]
        if isinstance(move, Card):
            hand, events = hand.after_play(seat, move), [Played(seat, move)]
            board = hand.board
            if not board.trick.cards:
                taken = board.rules.trick_points(board.finished[-1])
                events.append(TrickWon(board.trick.leader, taken))
                if board.is_played_out:
                    return self._after_last_trick(hand, events)
        elif isinstance(move, CardSet):
            hand, events = hand.after_pass(seat, move), [Passed(seat)]
        else:
            return self.after(seat, read_move(move))
        return Match(seed, hand, seq + 1, scored, totals, None), events

    def was_made(self, seat: Seat, hand_no: int, move: Cards) -> bool:
        """Whether `seat` has already made this very move, in this hand or an earlier one."""
        hand = self.hand
        if hand_no == hand.number and isinstance(move, Card) and move not in hand.board.played:
            return False
        if seat not in SEATS:
            raise ValueError(not_a_seat(seat))
        move = read_move(move)
        if not 1 <= hand_no <= hand.number:
            return False
        passed = hand.passed if hand_no == hand.number else self.scored[hand_no - 1].passed
        if isinstance(move, CardSet):
            return bool(move) and move == passed[seat]
        if hand_no == hand.number:
            return any((seat, move) in trick.plays() for trick in hand.board.tricks)
        held = exchange(deal(self.seed, hand_no), passed, self.rules.pass_direction(hand_no))
        return move in held[seat]

    def _after_last_trick(self, hand: Hand, events: list[Event]) -> tuple[Match, list[Event]]:
        board, rules = hand.board, hand.rules
        scores = rules.hand_scores(board.penalties, board.jack_taker, self.totals, hand.number)
        moon = moon_shooter(board.penalties)
        queen_taker = board.taker_of(QUEEN_OF_SPADES)
        assert queen_taker is not None
        scored = (*self.scored, ScoredHand(scores, moon, queen_taker, hand.passed))
        totals = totals_after(self.totals, scores)
        events.append(HandScored(hand.number, scores, moon))
        winner = rules.winner(totals, hand.number)
        if winner is None:
            hand = Hand.dealt(hand.number + 1, deal(self.seed, hand.number + 1), rules)
        else:
            events.append(MatchOver(winner))
        return Match(self.seed, hand, self.seq + 1, scored, totals, winner), events
