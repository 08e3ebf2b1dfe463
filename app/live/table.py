"""A game and the sockets around it. One thing happens at a time, and everyone is told of it."""

import asyncio
from collections.abc import Container

from msgspec import UNSET

from app.hearts import SEATS, Event, IllegalMoveError, Seat
from app.live.attendance import Attendance
from app.live.background import in_background, reported
from app.live.clock import Timing, decision_of
from app.live.cluster import Cluster
from app.live.cluster.news import Item
from app.live.company import Company
from app.live.frames import Close, Error, Phrase, RequestId, Said, State
from app.live.game import Game, Request
from app.live.outbox import Outbox, RefusedError
from app.live.state import state_for
from app.matches.players import Player, players_of
from app.matches.seating import Sitting
from app.matches.stored import Stored

RETRY_SECONDS = 1
_NOBODY: frozenset[object] = frozenset()


class Table:
    def __init__(self, game: Game, attendance: Attendance, cluster: Cluster | None) -> None:
        self.game = game
        self.outboxes: dict[Seat, Outbox] = {}
        self._attendance, self._cluster, self._turn = attendance, cluster, asyncio.Lock()
        is_shared = game.roster.kind.terms.is_shared
        self._company = Company(game, self.outboxes, attendance, self._ring) if is_shared else None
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
            if stored:
                game.take_in(stored)
            if cluster and granted:
                game.note_claim(outbox.seat, cluster.presence.node_id, granted)
            is_turned_down = bool(cluster and not granted)
            game.is_behind |= is_turned_down or not stored
            await self.game.catch_up()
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
            if self._company:
                self._note_socket(outbox, is_open=True)
                self._company.welcome(outbox.seat)
            self._announce(skip=outbox)
            outbox.answer(self._state(outbox.seat, [], request_id))
            if self._company or outbox.opening > 1:
                self._tell_peers()

    async def unseat(self, outbox: Outbox) -> None:
        if self.outboxes.get(outbox.seat) is outbox:
            del self.outboxes[outbox.seat]
            if self._company:
                self._note_socket(outbox, is_open=False)
                async with self._turn:
                    self._announce()
        if self._cluster and outbox.opening and outbox.close_code is not Close.REPLACED:
            await self._cluster.presence.release(self.game.roster.id, outbox)
            if self._company:
                self._tell_peers()

    async def move(self, outbox: Outbox, request: Request, request_id: RequestId) -> None:
        async with self._turn:
            roster = self.game.roster
            try:
                await self.game.make(outbox.seat, outbox.seated_at, request)
            except IllegalMoveError as refusal:
                self._refuse(outbox, refusal.rule, str(refusal), request_id)
            except Exception as error:
                cause = reported(error)
                self._refuse(outbox, cause.code, cause.detail, request_id)
            else:
                events = self.game.untold
                if self._company or self.game.roster is not roster:
                    self._announce(skip=outbox)
                    if self._elsewhere:
                        self._tell_peers()
                self.game.untold = []
                outbox.answer(self._state(outbox.seat, events, request_id))

    async def ready(self, outbox: Outbox, in_seconds: float) -> None:
        if company := self._company:
            async with self._turn:
                if company.clock.restart(outbox.seat, in_seconds):
                    self._tell_timing([outbox.seat])
                    self._announce()

    async def take_in(self, stored: Stored) -> None:
        async with self._turn:
            self.game.take_in(stored)
            await self.game.catch_up()
            self._announce()

    def refresh_soon(self) -> None:
        """Take in whatever was changed by REST, or by another node."""
        if not self._is_refresh_due:
            self._is_refresh_due = True
            in_background(self._refresh())

    def dismiss_soon(self, outbox: Outbox, code: Close) -> None:
        in_background(self._dismiss(outbox, code))

    def agree_soon(self, timing: Timing) -> None:
        if self._company:
            in_background(self._agree(self._company, timing))

    def say(self, seat: Seat, phrase: Phrase, *, is_from_peer: bool = False) -> None:
        for outbox in self.outboxes.values():
            if outbox.has_room:
                outbox.tell(Said(seat, phrase))
        if self._cluster and not is_from_peer:
            self._cluster.news.tell(Item(self.game.roster.id, (seat, phrase)))

    async def _refresh(self) -> None:
        async with self._turn:
            self._is_refresh_due, self.game.is_behind = False, True
            await self.game.catch_up()
            self._announce()

    async def _dismiss(self, outbox: Outbox, code: Close) -> None:
        async with self._turn:
            outbox.end(code)

    async def _agree(self, company: Company, timing: Timing) -> None:
        async with self._turn:
            self.game.is_behind |= timing.decision != decision_of(self.game.match)
            await self.game.catch_up()
            company.update()
            company.clock.agree(timing, self.outboxes)
            self._announce()

    def _ring(self) -> None:
        if self._company:
            in_background(self._time_out(self._company))

    async def _time_out(self, company: Company) -> None:
        async with self._turn:
            try:
                if late := company.clock.late_seats():
                    await self.game.stand_in(late)
                    self._tell_peers()
            except Exception:
                company.update(RETRY_SECONDS)
                raise
            self._announce()

    def _refuse(self, outbox: Outbox, code: str, message: str, request_id: RequestId) -> None:
        self._announce()
        outbox.answer(Error(code, message, request_id))

    def _announce(self, skip: Outbox | None = None) -> None:
        """Send each seat its own state, if anything has happened or the company has changed."""
        game, roster = self.game, self.game.roster
        self._dismiss_strays()
        if company := self._company:
            company.update()
            self._note_peers()
            players, terms = company.players(), company.terms()
        else:
            players = players_of(roster, self._attendance.connected(roster, self.outboxes))
            terms = ()
        has_drifted = company and company.clock.has_drifted()
        if game.untold or has_drifted or (players, terms) != (self._players, self._terms):
            if company:
                company.clock.note_shown()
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

    def _note_peers(self) -> None:
        """Moves are told only to known peers, so one that has just come may have missed some."""
        if self._cluster:
            known = self._elsewhere
            self._elsewhere = self._cluster.presence.others(self.game.roster)
            if self._elsewhere - known:
                self._tell_peers()
                self._tell_timing(SEATS)

    def _note_socket(self, outbox: Outbox, *, is_open: bool) -> None:
        sitting = Sitting(self.game.roster.id, outbox.seat, outbox.seated_at)
        self._attendance.note(sitting, is_open=is_open)

    def _state(self, seat: Seat, events: list[Event], request_id: RequestId = UNSET) -> State:
        state = state_for(seat, self.game.roster, self.game.match, events, self._players)
        if self._company:
            state.table = self._company.state()
        state.id = request_id
        return state

    def _tell_peers(self) -> None:
        if self._cluster:
            self._cluster.news.tell(Item(self.game.roster.id))

    def _tell_timing(self, seats: Container[Seat]) -> None:
        if self._cluster and self._company and (timing := self._company.clock.timing(seats)):
            self._cluster.news.tell(Item(self.game.roster.id, timing=timing))
