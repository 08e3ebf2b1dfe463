"""Making, finding, joining and leaving matches.

An answer is read within its transaction, so that nothing can fail once the change is made.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from app.auth.sessions import Caller
from app.auth.users import require_present
from app.base.codes import read_code
from app.bots import Level
from app.hearts import Seat
from app.live.registry import Registry
from app.lobby import repeats
from app.lobby.bodies import Invitation, MatchInfo, NewMatch, Seating
from app.lobby.repeats import Seated
from app.lobby.usher import Usher
from app.matches import queries, seating
from app.matches.finish import leave
from app.matches.kind import Kind
from app.matches.roster import Roster, Status, locked_roster, read_rosters, roster_for
from app.matches.seating import Setup
from app.storage.connection import Connection
from app.storage.database import Database
from app.web import limits
from app.web.problems import Fault, ProblemError

QUICK_MATCH = Setup(Kind.QUICK, Level.NORMAL, humans=4, turn_seconds=30)
_QUICK_LOCK = "quick"


class Lobby:
    def __init__(
        self, database: Database, registry: Registry, limiter: limits.Limiter, usher: Usher
    ) -> None:
        self._database, self._registry = database, registry
        self._limiter, self._usher = limiter, usher

    async def create(self, caller: Caller, form: NewMatch, key: str | None) -> MatchInfo:
        make = partial(self._usher.make, caller=caller, setup=form.setup())
        return await self._once(caller, key, form.fingerprint(), make)

    async def quick(self, caller: Caller, key: str | None) -> MatchInfo:
        async def sit_with_others(connection: Connection) -> MatchInfo:
            match_id = await queries.longest_waiting(connection, Kind.QUICK)
            roster = await locked_roster(connection, match_id or "")
            if roster and roster.open_seats:
                return await self._usher.sit(connection, caller, roster)
            return await self._usher.make(connection, caller, QUICK_MATCH)

        return self._told(await self._once(caller, key, Kind.QUICK, sit_with_others, _QUICK_LOCK))

    async def join(self, caller: Caller, invitation: Invitation, address: str) -> MatchInfo:
        rates = (limits.WRONG_CODES_A_USER, caller.id), (limits.WRONG_CODES_AN_ADDRESS, address)
        await self._limiter.require_left(*rates)
        async with self._database.look_up() as connection:
            found = await queries.with_code(connection, read_code(invitation.code) or "")
        # A link to a table that has closed is no guess.
        await self._limiter.count_guess(found is not None, *rates)
        if not found or found.status == Status.ABANDONED:
            raise ProblemError(Fault.UNKNOWN_CODE)
        async with self._acting(caller, found.id) as connection:
            roster = await _locked(connection, found.id)
            info = await self._usher.sit(connection, caller, roster, invitation)
        return self._told(info)

    async def rematch(self, caller: Caller, match_id: str, form: Seating) -> MatchInfo:
        """The first to ask opens the new table, and the others who ask sit down at it."""
        async with self._acting(caller, match_id) as connection:
            # The new match's row is locked before the old one's, as when it is abandoned.
            old, _ = await roster_for(connection, match_id, caller.id)
            if not old.kind.terms.is_shared:
                raise ProblemError(Fault.NO_REMATCH)
            if old.status is not Status.OVER:
                raise ProblemError(Fault.MATCH_NOT_OVER)
            new = await locked_roster(connection, old.rematch_id or "")
            if new and new.status is not Status.ABANDONED:
                info = await self._usher.sit(connection, caller, new, form)
            else:
                info = await self._usher.make_rematch(connection, caller, old)
        self._registry.changed(match_id)
        return self._told(info)

    async def start(self, caller: Caller, match_id: str) -> MatchInfo:
        async with self._acting(caller, match_id) as connection:
            roster = await _locked(connection, match_id)
            seated = Seated(match_id, self._require_host(caller, roster))
            await seating.start(connection, roster, caller.id)
            info = await self._usher.describe(connection, caller, seated)
        return self._told(info)

    async def free_seat(self, caller: Caller, match_id: str, seat: Seat, key: str | None) -> None:
        request = f"free {match_id} {seat}"
        async with self._acting(caller, match_id) as connection:
            if key and await repeats.earlier_answer(connection, caller.id, key, request):
                return
            roster = await _locked(connection, match_id)
            if not roster.kind.terms.is_by_invitation:
                raise ProblemError(Fault.NOT_HOST, "Seats are freed only at a table of friends.")
            if seat == self._require_host(caller, roster):
                raise ProblemError(Fault.INVALID_REQUEST, "seat: It is your own. Leave the match.")
            if roster.status is not Status.WAITING:
                raise ProblemError(Fault.TABLE_FULL, "This table is no longer waiting.")
            await seating.free_seat(connection, roster, seat)
            if key:
                await repeats.remember(connection, caller.id, key, request, Seated(match_id, seat))
        self._registry.changed(match_id)

    async def leave(self, caller: Caller, match_id: str) -> None:
        async with self._acting(caller, match_id) as connection:
            roster = await _locked(connection, match_id)
            if (seat := roster.seat_of(caller.id)) is not None:
                await leave(connection, roster, seat)
                if roster.status is Status.WAITING:
                    await repeats.remember_leaving(connection, caller.id, Seated(match_id, seat))
            elif not roster.sitter_of(caller.id) and not await repeats.has_left(
                connection, caller.id, match_id
            ):
                raise ProblemError(Fault.UNKNOWN_MATCH)
        self._registry.changed(match_id, *filter(None, [roster.previous_id]))

    async def info(self, caller: Caller, match_id: str) -> MatchInfo:
        async with self._database.look_up() as connection:
            return self._usher.info(*await roster_for(connection, match_id, caller.id))

    async def own(
        self, caller: Caller, status: Status | None, limit: int, offset: int
    ) -> list[MatchInfo]:
        async with self._database.read() as connection:
            ids = await queries.listed_for(connection, caller.id, status, limit, offset)
            rosters = await read_rosters(connection, ids)
        return [
            self._usher.info(roster, seat)
            for roster in rosters
            if (seat := roster.seat_shown_to(caller.id)) is not None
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
                return await self._usher.describe(connection, caller, seated)
            info = await seat_caller(connection)
            if key:
                seated = Seated(info.id, info.seat)
                await repeats.remember(connection, caller.id, key, request, seated)
            return info

    def _require_host(self, caller: Caller, roster: Roster) -> Seat:
        """Someone who stands in for an absent host takes no right away from them."""
        seat = roster.seat_of(caller.id)
        acting = self._registry.attendance.host(roster, self._registry.connected(roster))
        is_starter = caller.id == roster.starter_id and seat in roster.people
        if seat is None or not (is_starter or seat in (roster.host, acting)):
            raise ProblemError(Fault.NOT_HOST)
        return seat

    def _told(self, info: MatchInfo) -> MatchInfo:
        self._registry.changed(info.id)
        return info


async def _locked(connection: Connection, match_id: str) -> Roster:
    if roster := await locked_roster(connection, match_id):
        return roster
    raise ProblemError(Fault.UNKNOWN_MATCH)
