"""Moves on the matches whose time is up: a wait that has run out, or play that has stopped."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from app.base.calendar import now
from app.base.logs import log
from app.live.registry import Registry
from app.matches import queries, seating
from app.matches.finish import finish
from app.matches.roster import Roster, Status, locked_roster
from app.ranking.standings import LEDGER
from app.storage.database import Database
from app.storage.faults import StorageError


class Expiry:
    """Every node runs this. A match is looked at again under its lock, so only one acts."""

    def __init__(self, database: Database, registry: Registry, idle_time: timedelta) -> None:
        self._database, self._registry, self._idle_time = database, registry, idle_time

    async def end_waits(self) -> None:
        async with self._database.read() as connection:
            due = await queries.done_waiting(connection)
        await self._move_on(due, lambda roster: roster.status is Status.WAITING)

    async def end_idle_matches(self) -> None:
        cutoff = now() - self._idle_time
        async with self._database.read() as connection:
            idle = await queries.idle_since(connection, cutoff)
        await self._move_on(idle, lambda roster: (roster.idle_since or now()) <= cutoff)

    async def _move_on(self, ids: Sequence[str], is_still_due: Callable[[Roster], bool]) -> None:
        for match_id in ids:
            try:
                await self._move_one_on(match_id, is_still_due)
            except StorageError:
                raise
            except Exception:
                # One damaged match must not keep all those after it waiting.
                log.exception("expiry_failed")
            self._registry.changed(match_id)

    async def _move_one_on(self, match_id: str, is_still_due: Callable[[Roster], bool]) -> None:
        async with self._database.write(LEDGER) as connection:
            roster = await locked_roster(connection, match_id, with_log=True)
            if not roster or not is_still_due(roster):
                return
            if roster.status is Status.WAITING and not roster.kind.terms.is_by_invitation:
                await seating.start(connection, roster)
            else:
                await finish(connection, roster, leavers=roster.people)
