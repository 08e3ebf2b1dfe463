"""Making, finding, joining and leaving matches.

An answer is read within its transaction, so that nothing can fail once the change is made.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from app.auth.sessions import Caller
from app.auth.users import require_present
from app.base.calendar import seconds_until_tomorrow, today
from app.base.codes import read_code
from app.bots import Level
from app.hearts import Seat
from app.hearts.seats import SOUTH
from app.live.registry import Registry
from app.lobby import repeats
from app.lobby.bodies import MatchInfo, NewMatch
from app.lobby.repeats import Seated
from app.matches import queries, seating
from app.matches.finish import leave
from app.matches.kind import Kind
from app.matches.roster import Roster, Status, locked_roster, read_roster, read_rosters, roster_for
from app.matches.seating import Setup
from app.settings import Settings
from app.storage.connection import Connection
from app.storage.database import Database
from app.web import limits
from app.web.problems import Fault, ProblemError

QUICK_MATCH = Setup(Kind.QUICK, Level.NORMAL, humans=4, turn_seconds=30)
_QUICK_LOCK = "quick"


class Lobby:
    def __init__(
        self, database: Database, registry: Registry, limiter: limits.Limiter, settings: Settings
    ) -> None:
        self._database, self._registry = database, registry
        self._limiter, self._settings = limiter, settings

    async def create(self, caller: Caller, form: NewMatch, key: str | None) -> MatchInfo:
        request = form.model_dump_json(exclude_defaults=True)
        return await self._once(
            caller, key, request, lambda connection: self._make(connection, caller, form.setup())
        )

    async def quick(self, caller: Caller, key: str | None) -> MatchInfo:
        async def sit_with_others(connection: Connection) -> MatchInfo:
            match_id = await queries.longest_waiting(connection, Kind.QUICK)
            roster = await locked_roster(connection, match_id or "")
            if roster and roster.open_seats:
                return await self._sit(connection, caller, roster)
            return await self._make(connection, caller, QUICK_MATCH)

        return self._told(await self._once(caller, key, Kind.QUICK, sit_with_others, _QUICK_LOCK))

    async def join(self, caller: Caller, typed_code: str, address: str) -> MatchInfo:
        rates = (limits.WRONG_CODES_A_USER, caller.id), (limits.WRONG_CODES_AN_ADDRESS, address)
        await self._limiter.require_left(*rates)
        async with self._database.look_up() as connection:
            found = await queries.with_code(connection, read_code(typed_code) or "")
        # A link to a table that has closed is no guess.
        await self._limiter.count_guess(found is not None, *rates)
        if not found or found.status == Status.ABANDONED:
            raise ProblemError(Fault.UNKNOWN_CODE)
        async with self._acting(caller, found.id) as connection:
            info = await self._sit(connection, caller, await _locked(connection, found.id))
        return self._told(info)

    async def rematch(self, caller: Caller, match_id: str) -> MatchInfo:
        """The first to ask opens the new table, and the others who ask sit down at it."""
        await self.info(caller, match_id)
        async with self._acting(caller, match_id) as connection:
            old = await _locked(connection, match_id)
            if not old.kind.terms.is_shared:
                raise ProblemError(Fault.NO_REMATCH)
            if old.status is not Status.OVER:
                raise ProblemError(Fault.MATCH_NOT_OVER)
            new = await locked_roster(connection, old.rematch_id or "")
            if new and new.status is not Status.ABANDONED:
                info = await self._sit(connection, caller, new)
            else:
                humans = max(2, len(old.people))
                setup = Setup(Kind.FRIENDS, old.difficulty, humans, turn_seconds=old.turn_seconds)
                info = await self._make(connection, caller, setup)
                await seating.set_rematch(connection, match_id, info.id)
        self._registry.changed(match_id)
        return self._told(info)

    async def start(self, caller: Caller, match_id: str) -> MatchInfo:
        async with self._acting(caller, match_id) as connection:
            roster = await _locked(connection, match_id)
            if roster.host is None or roster.seat_of(caller.id) != roster.host:
                raise ProblemError(Fault.NOT_HOST)
            await seating.start(connection, roster)
            info = await self._describe(connection, caller, Seated(match_id, roster.host))
        return self._told(info)

    async def leave(self, caller: Caller, match_id: str) -> None:
        async with self._acting(caller, match_id) as connection:
            roster = await _locked(connection, match_id)
            if (seat := roster.seat_of(caller.id)) is not None:
                await leave(connection, roster, seat)
                if roster.status is Status.WAITING:
                    await repeats.remember_leaving(connection, caller.id, Seated(match_id, seat))
            elif not await repeats.has_left(connection, caller.id, match_id):
                raise ProblemError(Fault.UNKNOWN_MATCH)
        self._registry.changed(match_id)

    async def info(self, caller: Caller, match_id: str) -> MatchInfo:
        async with self._database.look_up() as connection:
            return self._info(*await roster_for(connection, match_id, caller.id))

    async def own(
        self, caller: Caller, status: Status | None, limit: int, offset: int
    ) -> list[MatchInfo]:
        async with self._database.read() as connection:
            ids = await queries.listed_for(connection, caller.id, status, limit, offset)
            rosters = await read_rosters(connection, ids)
        return [
            self._info(roster, seat)
            for roster in rosters
            if (seat := roster.seat_of(caller.id)) is not None
        ]

    @asynccontextmanager
    async def _acting(self, caller: Caller, *locks: str) -> AsyncIterator[Connection]:
        """A match's id as a lock lets a node's rivals for its row wait without a connection."""
        async with self._database.write(caller.id, *locks) as connection:
            await require_present(connection, caller.id)
            yield connection

    async def _once(
        self,
        caller: Caller,
        key: str | None,
        request: str,
        seat_caller: Callable[[Connection], Awaitable[MatchInfo]],
        *locks: str,
    ) -> MatchInfo:
        async with self._database.write(caller.id, *locks) as connection:
            if not key:
                await require_present(connection, caller.id)
            elif seated := await repeats.earlier_answer(connection, caller.id, key, request):
                return await self._describe(connection, caller, seated)
            info = await seat_caller(connection)
            if key:
                seated = Seated(info.id, info.seat)
                await repeats.remember(connection, caller.id, key, request, seated)
            return info

    async def _make(self, connection: Connection, caller: Caller, setup: Setup) -> MatchInfo:
        settings, terms = self._settings, setup.kind.terms
        await self._require_room(connection, caller, is_ranked=terms.earns_points)
        wait = (
            settings.invitation_seconds if terms.is_by_invitation else settings.quick_wait_seconds
        )
        roster = await seating.make_roster(connection, caller.id, caller.username, setup, wait)
        return self._info(roster, SOUTH)

    async def _sit(self, connection: Connection, caller: Caller, roster: Roster) -> MatchInfo:
        seat = roster.seat_of(caller.id)
        if seat is None or seat not in roster.people:
            await self._require_room(connection, caller)
            seat = await seating.sit_down(connection, roster, caller.id)
        return await self._describe(connection, caller, Seated(roster.id, seat))

    async def _require_room(
        self, connection: Connection, caller: Caller, *, is_ranked: bool = False
    ) -> None:
        if not self._limiter.is_on:
            return
        zone = self._settings.timezone
        usage = await queries.usage(connection, caller.id, today(zone))
        if is_ranked and usage.ranked_starts >= limits.RANKED_MATCHES_A_DAY:
            raise ProblemError(Fault.DAILY_MATCH_LIMIT, retry_after=seconds_until_tomorrow(zone))
        if usage.unfinished >= limits.UNFINISHED_MATCHES:
            raise ProblemError(Fault.TOO_MANY_MATCHES, retry_after=limits.WINDOW_SECONDS)

    def _told(self, info: MatchInfo) -> MatchInfo:
        self._registry.changed(info.id)
        return info

    async def _describe(self, connection: Connection, caller: Caller, seated: Seated) -> MatchInfo:
        roster = await read_roster(connection, seated.match_id)
        if not roster:
            raise ProblemError(Fault.UNKNOWN_MATCH)
        if (seat := roster.seat_of(caller.id)) is not None:
            return self._info(roster, seat)
        # A repeat, from someone who has since given the seat up.
        unseated = {"seed": None, "ranking_points": None}
        return self._info(roster, seated.seat).model_copy(update=unseated)

    def _info(self, roster: Roster, seat: Seat) -> MatchInfo:
        connected = self._registry.connected(roster)
        return MatchInfo.of(roster, seat, connected, self._settings.idle_time)


async def _locked(connection: Connection, match_id: str) -> Roster:
    if roster := await locked_roster(connection, match_id):
        return roster
    raise ProblemError(Fault.UNKNOWN_MATCH)
