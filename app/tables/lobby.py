"""Making, finding, joining and leaving matches."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts.sessions import Caller, require_present
from app.bots import Level
from app.calendar import now
from app.codes import read_code
from app.hearts import Match, Seat
from app.ranking.results import Outcome, record
from app.ranking.standings import LEDGER
from app.settings import Settings
from app.storage.database import Database
from app.storage.schema import matches, seats
from app.tables import seating
from app.tables.hall import Hall
from app.tables.roster import Roster, Status, read_roster, read_rosters, set_status
from app.tables.schemas import MatchInfo, NewMatch
from app.web import limits
from app.web.problems import Fault, ProblemError

QUICK_MATCH = NewMatch(difficulty=Level.NORMAL, humans=4, turn_seconds=30)
_QUICK_LOCK = "quick"
_ENDED = (Status.OVER, Status.ABANDONED)


class Lobby:
    def __init__(
        self, database: Database, hall: Hall, limiter: limits.Limiter, settings: Settings
    ) -> None:
        self._database, self._hall = database, hall
        self._limiter, self._settings = limiter, settings

    async def create(self, caller: Caller, form: NewMatch) -> MatchInfo:
        async with self._acting(caller) as connection:
            if self._limiter.is_on and form.humans == 1 and not form.practice:
                zone = self._settings.timezone
                await seating.require_ranked_allowance(connection, caller.id, zone)
            match_id = await self._open(connection, caller, form)
        return await self.info(caller, match_id)

    async def join(self, caller: Caller, typed_code: str, address: str) -> MatchInfo:
        rates = (limits.WRONG_CODES_A_USER, caller.id), (limits.WRONG_CODES_AN_ADDRESS, address)
        for rate, who in rates:
            await self._limiter.spend(rate, who)
        async with self._database.read() as connection:
            coded = select(matches.c.id).filter_by(code=read_code(typed_code) or "")
            match_id = await connection.scalar(coded.where(matches.c.status != Status.ABANDONED))
        if not match_id:
            raise ProblemError(Fault.UNKNOWN_CODE)
        for rate, who in rates:
            await self._limiter.refund(rate, who)
        async with self._acting(caller) as connection:
            await self._sit(connection, caller, await seating.locked_roster(connection, match_id))
        return await self._changed(caller, match_id)

    async def quick(self, caller: Caller) -> MatchInfo:
        async with self._acting(caller, _QUICK_LOCK) as connection:
            waiting = select(matches.c.id).where(matches.c.quick, matches.c.due_at > now())
            match_id = await connection.scalar(waiting.order_by(matches.c.due_at).limit(1))
            roster = await seating.locked_roster(connection, match_id) if match_id else None
            if match_id and roster and roster.open_seats:
                await self._sit(connection, caller, roster)
            else:
                match_id = await self._open(connection, caller, QUICK_MATCH, quick=True)
        return await self._changed(caller, match_id)

    async def rematch(self, caller: Caller, match_id: str) -> MatchInfo:
        """The first to ask opens the new table, and the others who ask sit down at it."""
        await self.seat_in(caller, match_id)
        async with self._acting(caller) as connection:
            old = await seating.locked_roster(connection, match_id)
            if not old.is_shared:
                raise ProblemError(Fault.NO_REMATCH)
            if old.status is not Status.OVER:
                raise ProblemError(Fault.MATCH_NOT_OVER)
            new = await read_roster(connection, old.rematch_id or "")
            if new and new.status is not Status.ABANDONED:
                new_id = new.id
                await self._sit(connection, caller, await seating.locked_roster(connection, new_id))
            else:
                form = NewMatch(
                    difficulty=old.difficulty,
                    humans=max(2, len(old.people)),
                    turn_seconds=old.turn_seconds,
                )
                new_id = await self._open(connection, caller, form)
                link = update(matches).filter_by(id=match_id).values(rematch_id=new_id)
                await connection.execute(link)
        self._hall.changed(match_id)
        return await self._changed(caller, new_id)

    async def start(self, caller: Caller, match_id: str) -> MatchInfo:
        async with self._acting(caller) as connection:
            roster = await seating.locked_roster(connection, match_id)
            if roster.host is None or roster.seat_of(caller.id) != roster.host:
                raise ProblemError(Fault.NOT_HOST)
            if roster.status is Status.WAITING:
                await set_status(connection, match_id, Status.PLAYING)
        return await self._changed(caller, match_id)

    async def leave(self, caller: Caller, match_id: str) -> None:
        roster, _ = await self._seat_ever_held(caller, match_id)
        match = await self.current(roster)
        async with self._acting(caller, LEDGER) as connection:
            roster = await seating.locked_roster(connection, match_id)
            seat = roster.seat_of(caller.id)
            if seat is None or seat not in roster.people or roster.status in _ENDED:
                return
            await seating.stand_up(connection, roster, seat)
            if roster.status is Status.PLAYING:
                outcome = Outcome.of(match, seat, roster.difficulty, roster.ranked)
                await record(connection, match_id, caller.id, outcome, self._settings.timezone)
        self._hall.changed(match_id)

    async def leave_all(self, caller: Caller) -> None:
        unfinished = select(matches.c.id).join(seats).where(seating.IS_UNFINISHED)
        async with self._database.read() as connection:
            ids = (await connection.scalars(unfinished.where(seats.c.user_id == caller.id))).all()
        for match_id in ids:
            await self.leave(caller, match_id)

    async def end_waits(self) -> None:
        """Start the quick matches whose wait is up, and close the invitations that ran out."""
        is_due = matches.c.due_at <= now()
        async with self._database.read() as connection:
            due = (await connection.scalars(select(matches.c.id).where(is_due))).all()
        for match_id in due:
            async with self._database.write() as connection:
                roster = await seating.locked_roster(connection, match_id)
                if roster.status is Status.WAITING:
                    status = Status.PLAYING if roster.quick else Status.ABANDONED
                    await set_status(connection, match_id, status)
            self._hall.changed(match_id)

    async def info(self, caller: Caller, match_id: str) -> MatchInfo:
        roster, seat = await self.seat_in(caller, match_id)
        return MatchInfo.of(roster, seat, self._hall.connected(roster))

    async def own(
        self, caller: Caller, status: Status | None, limit: int, offset: int
    ) -> list[MatchInfo]:
        query = select(matches.c.id).join(seats).where(seats.c.user_id == caller.id)
        query = query.where(~seats.c.has_left | matches.c.status.in_(_ENDED))
        if status:
            query = query.where(matches.c.status == status)
        query = query.order_by(matches.c.created_at.desc(), matches.c.id.desc())
        async with self._database.read() as connection:
            ids = (await connection.scalars(query.limit(limit).offset(offset))).all()
            rosters = await read_rosters(connection, ids)
        return [
            MatchInfo.of(roster, seat, self._hall.connected(roster))
            for roster in rosters
            if (seat := roster.seat_of(caller.id)) is not None
        ]

    async def seat_in(self, caller: Caller, match_id: str) -> tuple[Roster, Seat]:
        """Someone who left sees the match again only once it has ended."""
        roster, seat = await self._seat_ever_held(caller, match_id)
        if seat not in roster.people and roster.status not in _ENDED:
            raise ProblemError(Fault.UNKNOWN_MATCH)
        return roster, seat

    async def current(self, roster: Roster) -> Match:
        with self._hall.visit(roster) as table:
            await table.refresh()
            return table.game.match

    async def _seat_ever_held(self, caller: Caller, match_id: str) -> tuple[Roster, Seat]:
        async with self._database.read() as connection:
            roster = await read_roster(connection, match_id)
        if not roster or (seat := roster.seat_of(caller.id)) is None:
            raise ProblemError(Fault.UNKNOWN_MATCH)
        return roster, seat

    @asynccontextmanager
    async def _acting(self, caller: Caller, *locks: str) -> AsyncIterator[AsyncConnection]:
        async with self._database.write(caller.id, *locks) as connection:
            await require_present(connection, caller.id)
            yield connection

    async def _open(
        self, connection: AsyncConnection, caller: Caller, form: NewMatch, *, quick: bool = False
    ) -> str:
        if self._limiter.is_on:
            await seating.require_room(connection, caller.id)
        settings = self._settings
        wait = settings.quick_wait_seconds if quick else settings.invitation_seconds
        return await seating.open_table(connection, caller.id, form, wait, quick=quick)

    async def _sit(self, connection: AsyncConnection, caller: Caller, roster: Roster) -> None:
        if roster.seat_of(caller.id) not in roster.people:
            if self._limiter.is_on:
                await seating.require_room(connection, caller.id)
            await seating.sit_down(connection, roster, caller.id)

    async def _changed(self, caller: Caller, match_id: str) -> MatchInfo:
        self._hall.changed(match_id)
        return await self.info(caller, match_id)
