"""Seats a caller at a new match or a stored one, and describes it."""

from app.auth.sessions import Caller
from app.base.calendar import seconds_until_tomorrow, today
from app.hearts import Seat
from app.hearts.seats import SOUTH
from app.live.registry import Registry
from app.lobby.bodies import MatchInfo, Seating
from app.lobby.repeats import Seated
from app.matches import handover, queries, seating
from app.matches.animals import Animal, animal_of, spare_animals
from app.matches.kind import Kind
from app.matches.roster import Roster, Status, read_roster
from app.matches.seating import Setup
from app.settings import Settings
from app.storage.connection import Connection
from app.web import limits
from app.web.problems import Fault, ProblemError


class Usher:
    def __init__(self, registry: Registry, limiter: limits.Limiter, settings: Settings) -> None:
        self._registry, self._limiter, self._settings = registry, limiter, settings

    async def make(self, connection: Connection, caller: Caller, setup: Setup) -> MatchInfo:
        settings, terms = self._settings, setup.kind.terms
        await self._require_room(connection, caller, is_ranked=terms.earns_points)
        wait = (
            settings.invitation_seconds if terms.is_by_invitation else settings.quick_wait_seconds
        )
        roster = await seating.make_roster(connection, caller.id, caller.username, setup, wait)
        return self.info(roster, SOUTH)

    async def make_rematch(self, connection: Connection, caller: Caller, old: Roster) -> MatchInfo:
        setup = Setup(
            Kind.FRIENDS,
            old.difficulty,
            humans=max(2, len(old.people)),
            turn_seconds=old.turn_seconds,
            rules=old.rules,
            previous_id=old.id,
            animals=spare_animals(old),
            makers_animal=_animal_in(old, caller),
        )
        info = await self.make(connection, caller, setup)
        await seating.set_rematch(connection, old.id, info.id)
        return info

    async def sit(
        self, connection: Connection, caller: Caller, roster: Roster, asked: Seating | None = None
    ) -> MatchInfo:
        """Give a locked roster. Someone who sits there already keeps their seat."""
        seat = roster.seat_of(caller.id)
        if seat is None or seat not in roster.people:
            await self._require_room(connection, caller)
            brought = _animal_in(await read_roster(connection, roster.previous_id or ""), caller)
            if asked and asked.take_seat and roster.status is not Status.WAITING:
                present = self._registry.connected(roster)
                spared = self._registry.attendance.expected(roster) if asked.considerate else []
                seat = await handover.take_seat(
                    connection, roster, caller.id, present, brought, spared=spared
                )
            else:
                seat = await seating.sit_down(connection, roster, caller.id, brought)
        return await self.describe(connection, caller, Seated(roster.id, seat))

    async def describe(self, connection: Connection, caller: Caller, seated: Seated) -> MatchInfo:
        roster = await read_roster(connection, seated.match_id)
        if not roster:
            raise ProblemError(Fault.UNKNOWN_MATCH)
        if (seat := roster.seat_of(caller.id)) is not None:
            return self.info(roster, seat)
        # A repeat, from someone who has since given the seat up.
        unseated = {"seed": None, "ranking_points": None}
        return self.info(roster, seated.seat).model_copy(update=unseated)

    def info(self, roster: Roster, seat: Seat) -> MatchInfo:
        connected = self._registry.connected(roster)
        return MatchInfo.of(roster, seat, connected, self._settings.idle_time)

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


def _animal_in(roster: Roster | None, caller: Caller) -> Animal | None:
    if roster and (sitter := roster.sitter_of(caller.id)):
        return animal_of(roster, sitter)
    return None
