"""The one way from moves to a match, for a table in play, an upload, a leave and a review."""

from collections.abc import Container, Iterable

from app.bots import Bot
from app.hearts import SEATS, Match, View
from app.hearts.run import Run
from app.matches.packing import Logged


class Replay(Run):
    """Goes on from a match, and keeps the moves and the events that it has added."""

    __slots__ = ("log", "people")

    def __init__(
        self, match: Match, log: Iterable[Logged] = (), people: Container[int] = SEATS
    ) -> None:
        super().__init__(match)
        self.people = people
        self.log: list[Logged] = []
        for logged in log:
            self.add(logged)

    def add(self, logged: Logged) -> None:
        """Raises `IllegalMoveError`, and then adds nothing."""
        self.make(logged.seat, logged.move)
        self.log.append(logged)

    def add_replies(self, bot: Bot) -> None:
        """Let `bot` move for the other seats, up to the next decision that only people have."""
        while view := self.next_bots_view():
            self.add(Logged(view.seat, bot(view), True))

    def next_bots_view(self) -> View | None:
        """Play the bots' forced cards, and give the view of the next bot that has a choice."""
        while decision := self.next_outside(self.people):
            seat, legal = decision
            if len(legal) > 1:
                return self.view(seat, legal)
            self.add(Logged(seat, legal.lowest, True))
        return None
