"""What a table adds where several people play: who is there, who is waited for, and how long."""

import asyncio
from collections.abc import Callable, Collection
from datetime import datetime

from app.base.calendar import now
from app.hearts import SEATS, Seat
from app.live.attendance import Attendance
from app.live.clock import AWAY_SECONDS, TurnClock, decision_of
from app.live.frames import TableState
from app.live.game import Game
from app.matches.players import Player, players_of
from app.matches.roster import Status


class Company:
    """`ring` is called when time alone has changed something."""

    def __init__(
        self, game: Game, here: Collection[Seat], attendance: Attendance, ring: Callable[[], None]
    ) -> None:
        self.clock = TurnClock(game.roster.turn_seconds)
        self._game, self._here, self._attendance, self._ring = game, here, attendance, ring
        self._timer: asyncio.TimerHandle | None = None
        self._connected: list[Seat] = []
        self._host: Seat | None = None
        self._sockets: dict[Seat, tuple[datetime, int]] = {}
        """As last seen: when each seat's person sat down, and their sockets so far on any node."""
        self._back_at: dict[Seat, int] = {}
        """The `seq` at which each last opened a socket."""
        self._no_shows: dict[Seat, int] | None = None
        """Strangers who were missing at the start, with their time for the first decision."""

    def players(self) -> list[Player | None]:
        away = [seat for seat in self._game.roster.people if self._is_away(seat)]
        return players_of(self._game.roster, self._connected, away)

    def terms(self) -> tuple[object, ...]:
        """What, besides the players and the clocks, everyone is told of when it changes."""
        roster = self._game.roster
        return roster.status, roster.rematch_id, self._host, self._stand_ins(), self._seated_at()

    def state(self) -> TableState:
        roster = self._game.roster
        due_at = None if roster.kind.terms.is_by_invitation else roster.due_at
        return TableState(
            status=roster.status,
            host=self._host,
            clock=[self.clock.seconds_left(seat) for seat in SEATS],
            starts_in=max(0, round((due_at - now()).total_seconds(), 2)) if due_at else None,
            rematch=roster.rematch_id,
            stand_ins=self._stand_ins(),
            seated_at=self._seated_at(),
        )

    def welcome(self, seat: Seat) -> None:
        """Opening a socket shows that a person is back."""
        self._back_at[seat] = self._game.match.seq
        if self._no_shows:
            self._no_shows.pop(seat, None)
        self.clock.top_up(seat)

    def update(self, not_before: float = 0) -> None:
        """Call it after any change to the game or to the sockets."""
        roster, match = self._game.roster, self._game.match
        self._connected = self._attendance.connected(roster, self._here)
        self._host = self._attendance.host(roster, self._connected)
        self._note_arrivals()
        if self._no_shows is None and roster.status is Status.PLAYING:
            self._no_shows = self._find_no_shows()
        is_running = self._here and roster.status is Status.PLAYING and len(roster.people) > 1
        awaited = match.awaited() if is_running else ()
        self.clock.run(decision_of(match), {seat: self._allowance(seat) for seat in awaited})
        self._set_timer(not_before)

    def _note_arrivals(self) -> None:
        """Those who have taken a seat, or opened a socket at another node."""
        for sitter in filter(None, self._game.roster.sitters):
            seat, before = sitter.seat, self._sockets.get(sitter.seat)
            self._sockets[seat] = sitter.seated_at, sitter.openings
            if before and before[0] != sitter.seated_at:
                self.clock.restart(seat)
            if before != self._sockets[seat] and seat in self._connected:
                self.welcome(seat)

    def _find_no_shows(self) -> dict[Seat, int]:
        roster, found = self._game.roster, {}
        if roster.kind.terms.is_by_invitation or not roster.started_at:
            return {}
        for sitter in filter(None, roster.sitters):
            gone_at = self._attendance.gone_at(roster, sitter)
            if sitter.seat not in self._connected and gone_at and gone_at <= roster.started_at:
                # One who has never had a socket may be opening their first just now.
                found[sitter.seat] = AWAY_SECONDS if gone_at == sitter.seated_at else 0
        return found

    def _is_away(self, seat: Seat) -> bool:
        missed = self._game.stand_ins.count(self._game.roster, seat, self._back_at.get(seat, 0))
        return missed > 0 or (self._no_shows or {}).get(seat) == 0

    def _allowance(self, seat: Seat) -> int:
        usual = self._game.roster.turn_seconds
        if self._is_away(seat):
            return min(usual, AWAY_SECONDS) if seat in self._connected else 0
        return min(usual, (self._no_shows or {}).get(seat, usual))

    def _stand_ins(self) -> list[int]:
        return [self._game.stand_ins.count(self._game.roster, seat) for seat in SEATS]

    def _seated_at(self) -> list[datetime | None]:
        roster = self._game.roster
        return [at.seated_at if at and at.seat in roster.people else None for at in roster.sitters]

    def _set_timer(self, not_before: float) -> None:
        if self._timer:
            self._timer.cancel()
        roster, wait = self._game.roster, self.clock.next_change_in()
        passes_at = self._attendance.hosting_passes_at(roster, self._connected)
        if passes_at and self._here and self._host == roster.host:
            wait = (passes_at - now()).total_seconds()
        loop = asyncio.get_running_loop()
        self._timer = None if wait is None else loop.call_later(max(not_before, wait), self._ring)
