"""Moves in a row, made in place, where only the last match is wanted.

It gives what `Match.after` and `View.of` would, and leaves to them all but the legal plays inside a
hand. Making no `Match` and no `Hand` for each of those saves 7% of a server's work for a move.
"""

from collections.abc import Container

from app.hearts.cards import DECK, NO_CARDS, Card, CardSet, Move
from app.hearts.events import Event, Played, TrickWon
from app.hearts.hand import Hand
from app.hearts.match import Match
from app.hearts.seats import SEATS, Seat, by_seat
from app.hearts.view import Phase, View

_PLAYED = [[Played(seat, card) for card in DECK] for seat in SEATS]


class Run:
    __slots__ = ("_board", "_held", "_match", "_offered", "_plays", "_turn", "events")

    def __init__(self, match: Match) -> None:
        self.events: list[Event] = []
        self._go_on_from(match)

    def _go_on_from(self, match: Match) -> None:
        hand = match.hand
        self._match, self._held, self._board, self._plays = match, [*hand.held], hand.board, 0
        self._turn = None if hand.is_passing or match.winner is not None else hand.board.turn
        self._offered = NO_CARDS
        """The cards that are known to be legal now."""

    @property
    def match(self) -> Match:
        if self._plays:
            seed, hand, seq, scored, totals, _ = self._match
            hand = Hand(hand.number, by_seat(self._held), hand.passed, False, self._board)
            self._match, self._plays = Match(seed, hand, seq + self._plays, scored, totals), 0
        return self._match

    def make(self, seat: Seat, move: Move) -> None:
        """Raises `IllegalMoveError`, and then changes nothing."""
        if not (seat == self._turn and isinstance(move, Card) and self._play(seat, move)):
            match, events = self.match.after(seat, move)
            self.events += events
            self._go_on_from(match)

    def next_outside(self, seats: Container[int]) -> tuple[Seat, CardSet] | None:
        """The first other seat that has a decision to make, and what it may pick."""
        if (seat := self._turn) is not None:
            if seat in seats:
                return None
            self._offered = self._board.legal(self._held[seat])
            return seat, self._offered
        return next(((s, self._held[s]) for s in self._match.awaited() if s not in seats), None)

    def view(self, seat: Seat, legal: CardSet) -> View:
        """For what `next_outside` has just given."""
        if self._turn is None:
            return View.of(self._match, seat)
        hand, totals, held = self._match.hand, self._match.totals, self._held[seat]
        passed, received = hand.passed[seat], hand.received(seat)
        return View(
            seat, hand.number, Phase.PLAYING, held, passed, received, self._board, totals, legal
        )

    def _play(self, seat: Seat, card: Card) -> bool:
        held = self._held[seat]
        if card not in self._offered and self._board.broken_rule(held, card):
            return False
        board = self._board.after(card)
        leader, cards = board.trick
        if not cards and board.is_played_out:
            return False
        self._board, self._held[seat] = board, held.without_card(card)
        self._turn, self._offered = (leader + len(cards)) % 4, NO_CARDS
        self._plays += 1
        self.events.append(_PLAYED[seat][card])
        if not cards:
            self.events.append(TrickWon(leader, board.rules.trick_points(board.finished[-1])))
        return True
