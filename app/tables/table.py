"""A game and the sockets around it. One thing happens at a time, and everyone is told of it."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress

import msgspec
from msgspec import Raw

from app.hearts import Event, IllegalMoveError, Seat
from app.storage.database import StorageError
from app.tables.clock import TurnClock, allowance
from app.tables.cluster import Cluster, is_connected
from app.tables.game import Game, Request
from app.tables.link import Link
from app.tables.messages import NO_ID, Close, Phrase, error_frame, frame
from app.tables.news import Item
from app.tables.players import players_of
from app.tables.roster import Status
from app.tables.state import state_for, table_json
from app.web.handlers import report_storage_fault
from app.web.problems import Fault

RETRY_SECONDS = 1

_chores: set[asyncio.Task[None]] = set()
"""The event loop holds a task only weakly."""


class Table:
    def __init__(self, game: Game, cluster: Cluster | None) -> None:
        self.game, self.visitors = game, 0
        self.links: dict[Seat, Link] = {}
        self._cluster, self._turn = cluster, asyncio.Lock()
        self._clock = TurnClock(self._ring) if game.roster.is_shared else None
        self._players = Raw()
        self._terms: tuple[object, ...] = ()
        self._is_refresh_due = False

    async def seat(self, link: Link, request_id: Raw) -> None:
        """Give the seat to `link`, in place of any older socket, and answer with a snapshot."""
        async with self._turn:
            if self._cluster:
                link.opening = await self._cluster.presence.claim(self.game.roster.id, link.seat)
            await self._catch_up(newcomer=link.seat)
            if not link.belongs_at(self.game.roster):
                self._announce()
                link.end(Close.NO_SEAT)
                return
            if (older := self.links.get(link.seat)) and older is not link:
                older.end(Close.REPLACED)
            self.links[link.seat] = link
            self._announce(skip=link)
            link.answer(self._state(link.seat, [], request_id))
            self._tell_peers()

    async def unseat(self, link: Link) -> None:
        if self.links.get(link.seat) is link:
            del self.links[link.seat]
            if self._clock:
                async with self._turn:
                    self._announce()
        if self._cluster and link.opening:
            await self._cluster.presence.release(self.game.roster.id, link.seat, link.opening)
            self._tell_peers()

    async def move(self, link: Link, request: Request, request_id: Raw) -> None:
        async with self._turn:
            try:
                await self.game.make(link.seat, request)
            except IllegalMoveError as refusal:
                self._refuse(link, refusal.rule, str(refusal), request_id)
            except StorageError as fault:
                report_storage_fault(fault)
                cause = Fault.STORAGE_UNAVAILABLE
                self._refuse(link, cause.code, cause.detail, request_id)
            else:
                events = self.game.untold
                if self._clock or self._cluster:
                    self._announce(skip=link)
                    if self._clock:
                        self._tell_peers()
                self.game.untold = []
                link.answer(self._state(link.seat, events, request_id))

    async def refresh(self) -> None:
        """Take in whatever was changed by REST, or by another node."""
        async with self._turn:
            self._is_refresh_due = False
            await self._catch_up()
            self._announce()

    def refresh_soon(self) -> None:
        if not self._is_refresh_due:
            self._is_refresh_due = True
            _in_background(self.refresh())

    def say(self, seat: Seat, phrase: Phrase, *, is_from_peer: bool = False) -> None:
        for link in self.links.values():
            if link.has_room:
                link.tell(frame({"type": "said", "seat": seat, "phrase": phrase}))
        if self._cluster and not is_from_peer:
            self._cluster.news.tell(Item(self.game.roster.id, (seat, phrase)))

    async def _catch_up(self, newcomer: Seat | None = None) -> None:
        game = self.game
        before = game.roster.sitters if self._players else (None,) * 4
        await game.catch_up()
        # Opening a socket, here or elsewhere, shows that a person is back.
        game.away -= {newcomer} | {
            seat
            for seat, old, new in zip(range(4), before, game.roster.sitters, strict=True)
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
            except StorageError:
                self._wind_clock(RETRY_SECONDS)
                raise
            self._announce()

    def _refuse(self, link: Link, code: str, message: str, request_id: Raw) -> None:
        self._announce()
        link.answer(error_frame(code, message, request_id))

    def _announce(self, skip: Link | None = None) -> None:
        """Send each seat its own state, if anything has happened or the company has changed."""
        game, roster = self.game, self.game.roster
        self._dismiss_strays()
        self._wind_clock()
        connected = [seat for seat in roster.people if self._is_connected(seat)]
        players = Raw(msgspec.json.encode(players_of(roster, connected, game.away)))
        terms = (roster.status, roster.rematch_id) if self._clock else ()
        if game.untold or (players, terms) != (self._players, self._terms):
            self._players, self._terms = players, terms
            for link in self.links.values():
                if link is not skip:
                    link.tell(self._state(link.seat, game.untold))
            game.untold = []

    def _dismiss_strays(self) -> None:
        roster = self.game.roster
        for seat, link in list(self.links.items()):
            sitter = roster.sitters[seat]
            if not sitter or not link.belongs_at(roster):
                self.links.pop(seat).end(Close.NO_SEAT)
            elif link.opening and sitter.openings > link.opening:
                self.links.pop(seat).end(Close.REPLACED)

    def _wind_clock(self, not_before: float = 0) -> None:
        if not self._clock:
            return
        game, roster = self.game, self.game.roster
        is_running = self.links and roster.status is Status.PLAYING and len(roster.people) > 1
        allowances = {
            seat: allowance(roster.turn_seconds, seat in game.away, self._is_connected(seat))
            for seat in (game.match.awaited() if is_running else ())
        }
        self._clock.run(game.match, allowances, not_before)

    def _is_connected(self, seat: Seat) -> bool:
        return is_connected(seat, self.game.roster, self.links, self._cluster)

    def _state(self, seat: Seat, events: list[Event], request_id: Raw = NO_ID) -> str:
        state = state_for(seat, self.game.roster, self.game.match, events, self._players)
        if self._clock:
            state["table"] = table_json(self.game.roster, self._clock)
        return frame(state, request_id)

    def _tell_peers(self) -> None:
        if self._cluster:
            self._cluster.news.tell(Item(self.game.roster.id))


def _in_background(chore: Coroutine[None, None, None]) -> None:
    async def run() -> None:
        # The watch tries again, and reports storage that stays away.
        with suppress(StorageError):
            await chore

    task = asyncio.create_task(run())
    _chores.add(task)
    task.add_done_callback(_chores.discard)
