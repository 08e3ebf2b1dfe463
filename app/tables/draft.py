"""Moves that are made and not yet committed: a person's, and the bots' replies to it."""

from app.hearts import Event, Match, Move, Seat, View
from app.hearts.records import new_record
from app.tables.log import Logged
from app.tables.roster import Roster


class Draft:
    __slots__ = ("events", "logged", "match", "roster")

    def __init__(self, roster: Roster, match: Match, logged: list[Logged]) -> None:
        self.roster, self.logged = roster, logged
        self.events: list[Event] = []
        for seat, move, _ in logged:
            match, happened = match.after(seat, move)
            self.events += happened
        self.match = match

    def question(self) -> View | None:
        """Play the bots' forced cards, and give the view of the next bot that has a choice."""
        people = self.roster.people
        while True:
            for seat in self.match.awaited():
                if seat not in people:
                    break
            else:
                return None
            view = View.of(self.match, seat)
            if len(view.legal) > 1:
                return view
            self.reply(seat, view.legal.lowest)

    def reply(self, seat: Seat, move: Move) -> None:
        self.match, happened = self.match.after(seat, move)
        self.events += happened
        self.logged.append(new_record(Logged, (seat, move, self.roster.sitters[seat] is not None)))
