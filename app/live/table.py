"""A game and the sockets around it. One thing happens at a time, and everyone is told of it."""

import asyncio
from collections.abc import Coroutine, Sequence

from msgspec import UNSET

from app.base.logs import log
from app.hearts import SEATS, Event, IllegalMoveError, Seat
from app.live.clock import TurnClock, allowance
from app.live.cluster import Cluster, is_connected
from app.live.cluster.news import Item
from app.live.frames import Close, Error, Phrase, RequestId, Said, State
from app.live.game import Game, Request
from app.live.outbox import Outbox, RefusedError
from app.live.state import state_for, table_state
from app.matches.players import Player, players_of
from app.matches.roster import Sitter, Status
from app.matches.stored import Stored
from app.storage.faults import StorageError, report_storage_fault
from app.web.problems import Fault

RETRY_SECONDS = 1
_NOBODY: frozenset[tuple[Seat, int]] = frozenset()

_chores: set[asyncio.Task[None]] = set()
"""The event loop holds a task only weakly."""


class Table:
    def __init__(self, game: Game, cluster: Cluster | None) -> None:
        self.game = game
        self.outboxes: dict[Seat, Outbox] = {}
        self._cluster, self._turn = cluster, asyncio.Lock()
        self._clock = TurnClock(self._ring) if game.roster.kind.terms.is_shared else None
        self._players: list[Player | None] = []
        self._terms: tuple[object, ...] = ()
        self._is_refresh_due = False
        self._elsewhere = _NOBODY

    @property
    def is_busy(self) -> bool:
        return self._turn.locked()

    async def seat(
        self, outbox: Outbox, request_id: RequestId, stored: Stored | None = None
    ) -> None:
        """Give the seat to `outbox`, in place of any older socket, and answer with a snapshot.

        The turn is taken last, so that the table plays on while the database is asked.
        """
        # A socket that says hello again has its claim already.
        cluster, game = None if outbox.opening else self._cluster, self.game
        granted = await cluster.presence.claim(game.roster.id, outbox) if cluster else None
        async with self._turn:
            before = self._sitters_seen()
            if stored:
                game.take_in(stored)
            if cluster and granted:
                game.note_claim(outbox.seat, cluster.presence.node_id, granted)
            is_turned_down = bool(cluster and not granted)
            game.is_behind |= is_turned_down or not stored
            await self._catch_up(before)
            self._dismiss_strays()
            older, sitter = self.outboxes.get(outbox.seat), game.roster.sitters[outbox.seat]
            if not sitter or not outbox.belongs_at(game.roster):
                self._announce()
                raise RefusedError(Close.NO_SEAT)
            is_outdated = (older and older.is_later_than(outbox)) or outbox.is_outdated(sitter)
            if is_turned_down or is_outdated:
                self._announce()
                raise RefusedError(Close.REPLACED)
            if older and older is not outbox:
                older.end(Close.REPLACED)
            self.outboxes[outbox.seat] = outbox
            game.away -= {outbox.seat}
            self._announce(skip=outbox)
            outbox.answer(self._state(outbox.seat, [], request_id))
            if self._clock or outbox.opening > 1:
                self._tell_peers()

    async def unseat(self, outbox: Outbox) -> None:
        if self.outboxes.get(outbox.seat) is outbox:
            del self.outboxes[outbox.seat]
            if self._clock:
                async with self._turn:
                    self._announce()
        if self._cluster and outbox.opening and outbox.close_code is not Close.REPLACED:
            await self._cluster.presence.release(self.game.roster.id, outbox.seat, outbox.opening)
            if self._clock:
                self._tell_peers()

    async def move(self, outbox: Outbox, request: Request, request_id: RequestId) -> None:
        async with self._turn:
            roster = self.game.roster
            try:
                await self.game.make(outbox.seat, request)
            except IllegalMoveError as refusal:
                self._refuse(outbox, refusal.rule, str(refusal), request_id)
            except Exception as error:
                cause = _reported(error)
                self._refuse(outbox, cause.code, cause.detail, request_id)
            else:
                events = self.game.untold
                if self._clock or self.game.roster is not roster:
                    self._announce(skip=outbox)
                    if self._elsewhere:
                        self._tell_peers()
                self.game.untold = []
                outbox.answer(self._state(outbox.seat, events, request_id))

    async def take_in(self, stored: Stored) -> None:
        async with self._turn:
            before = self._sitters_seen()
            self.game.take_in(stored)
            await self._catch_up(before)
            self._announce()

    def refresh_soon(self) -> None:
        """Take in whatever was changed by REST, or by another node."""
        if not self._is_refresh_due:
            self._is_refresh_due = True
            _in_background(self._refresh())

    def say(self, seat: Seat, phrase: Phrase, *, is_from_peer: bool = False) -> None:
        for outbox in self.outboxes.values():
            if outbox.has_room:
                outbox.tell(Said(seat, phrase))
        if self._cluster and not is_from_peer:
            self._cluster.news.tell(Item(self.game.roster.id, (seat, phrase)))

    async def _refresh(self) -> None:
        async with self._turn:
            self._is_refresh_due, self.game.is_behind = False, True
            await self._catch_up(self._sitters_seen())
            self._announce()

    def _sitters_seen(self) -> Sequence[Sitter | None]:
        return self.game.roster.sitters if self._players else (None,) * len(SEATS)

    async def _catch_up(self, before: Sequence[Sitter | None]) -> None:
        game = self.game
        await game.catch_up()
        # Opening a socket, here or elsewhere, shows that a person is back.
        game.away -= {
            seat
            for seat, old, new in zip(SEATS, before, game.roster.sitters, strict=True)
            if self._is_connected(seat) and new and (not old or new.openings > old.openings)
        }

    def _ring(self) -> None:
        _in_background(self._time_out())

    async def _time_out(self) -> None:
        async with self._turn:
            try:
                if self._clock and (late := self._clock.late_seats()):
                    await self.game.stand_in(late)
                    self._tell_peers()
            except Exception:
                self._wind_clock(RETRY_SECONDS)
                raise
            self._announce()

    def _refuse(self, outbox: Outbox, code: str, message: str, request_id: RequestId) -> None:
        self._announce()
        outbox.answer(Error(code, message, request_id))

    def _announce(self, skip: Outbox | None = None) -> None:
        """Send each seat its own state, if anything has happened or the company has changed."""
        game, roster = self.game, self.game.roster
        self._dismiss_strays()
        self._note_peers()
        self._wind_clock()
        connected = [seat for seat in roster.people if self._is_connected(seat)]
        players = players_of(roster, connected, game.away)
        terms = (roster.status, roster.rematch_id) if self._clock else ()
        if game.untold or (players, terms) != (self._players, self._terms):
            self._players, self._terms = players, terms
            for outbox in self.outboxes.values():
                if outbox is not skip:
                    outbox.tell(self._state(outbox.seat, game.untold))
            game.untold = []

    def _dismiss_strays(self) -> None:
        roster = self.game.roster
        for seat, outbox in list(self.outboxes.items()):
            sitter = roster.sitters[seat]
            if not sitter or not outbox.belongs_at(roster):
                self.outboxes.pop(seat).end(Close.NO_SEAT)
            elif outbox.is_outdated(sitter):
                self.outboxes.pop(seat).end(Close.REPLACED)

    def _wind_clock(self, not_before: float = 0) -> None:
        if not self._clock:
            return
        game, roster = self.game, self.game.roster
        is_running = self.outboxes and roster.status is Status.PLAYING and len(roster.people) > 1
        allowances = {
            seat: allowance(roster.turn_seconds, seat in game.away, self._is_connected(seat))
            for seat in (game.match.awaited() if is_running else ())
        }
        self._clock.run(game.match, allowances, not_before)

    def _note_peers(self) -> None:
        """Moves are told only to known peers, so one that has just come may have missed some."""
        if self._cluster and self._clock:
            known, self._elsewhere = (
                self._elsewhere,
                self._cluster.presence.others(self.game.roster),
            )
            if self._elsewhere - known:
                self._tell_peers()

    def _is_connected(self, seat: Seat) -> bool:
        return is_connected(seat, self.game.roster, self.outboxes, self._cluster)

    def _state(self, seat: Seat, events: list[Event], request_id: RequestId = UNSET) -> State:
        state = state_for(seat, self.game.roster, self.game.match, events, self._players)
        if self._clock:
            state.table = table_state(self.game.roster, self._clock)
        state.id = request_id
        return state

    def _tell_peers(self) -> None:
        if self._cluster:
            self._cluster.news.tell(Item(self.game.roster.id))


def _reported(error: Exception) -> Fault:
    if isinstance(error, StorageError):
        report_storage_fault(error)
        return Fault.STORAGE_UNAVAILABLE
    log.error("table_failed", exc_info=error)
    return Fault.INTERNAL_ERROR


def _in_background(chore: Coroutine[None, None, None]) -> None:
    async def run() -> None:
        try:
            await chore
        except StorageError:
            pass  # The watch tries again, and reports storage that stays away.
        except Exception as error:
            _reported(error)

    task = asyncio.create_task(run())
    _chores.add(task)
    task.add_done_callback(_chores.discard)
