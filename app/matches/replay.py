"""The one way from moves to a match, for a table in play, an upload, a leave and a review."""

from collections.abc import Container, Iterable

from app.bots import Bot
from app.hearts import SEATS, Event, Match, View
from app.matches.packing import Logged


class Replay:
    """Goes on from a match, and keeps the moves and the events that it has added."""

    __slots__ = ("events", "log", "match", "people")

    def __init__(
        self, match: Match, log: Iterable[Logged] = (), people: Container[int] = SEATS
    ) -> None:
        self.match, self.people = match, people
        self.log: list[Logged] = []
        self.events: list[Event] = []
        for logged in log:
            self.add(logged)

    def add(self, logged: Logged) -> None:
        """Raises `IllegalMoveError`, and then adds nothing."""
        self.match, events = self.match.after(logged.seat, logged.move)
        self.events += events
        self.log.append(logged)

    def add_replies(self, bot: Bot) -> None:
        """Let `bot` move for the other seats, up to the next decision that only people have."""
        while view := self.next_bots_view():
            self.add(Logged(view.seat, bot(view), True))

    def next_bots_view(self) -> View | None:
        """Play the bots' forced cards, and give the view of the next bot that has a choice."""
        while True:
            for seat in self.match.awaited():
                if seat not in self.people:
                    break
            else:
                return None
            view = View.of(self.match, seat)
            if len(view.legal) > 1:
                return view
            self.add(Logged(seat, view.legal.lowest, True))
