"""Moves on the matches whose time is up: a wait that has run out, or play that has stopped."""

import random
from collections.abc import Awaitable, Callable, Sequence
from datetime import timedelta

from app.base.calendar import now
from app.base.logs import log
from app.live.registry import Registry
from app.matches import queries, seating
from app.matches.finish import finish
from app.matches.roster import Roster, Status, locked_roster
from app.storage.database import Database
from app.storage.faults import ContentionError, StorageError


class Expiry:
    """Every node runs this. A match is looked at again under its lock, so only one acts."""

    def __init__(self, database: Database, registry: Registry, idle_time: timedelta) -> None:
        self._database, self._registry, self._idle_time = database, registry, idle_time

    async def end_waits(self) -> None:
        async with self._database.read() as connection:
            due = await queries.done_waiting(connection)
        await self._each(due, self._end_wait)

    async def end_idle_matches(self) -> None:
        async with self._database.read() as connection:
            idle = await queries.idle_since(connection, now() - self._idle_time)
        # In an order of its own, so that several nodes share a backlog.
        await self._each(random.sample(idle, len(idle)), self._end_if_idle)

    async def _end_wait(self, match_id: str) -> Roster | None:
        async with self._database.write() as connection:
            roster = await locked_roster(connection, match_id)
            if roster and roster.status is Status.WAITING:
                move_on = finish if roster.kind.terms.is_by_invitation else seating.start
                await move_on(connection, roster)
        return roster

    async def _end_if_idle(self, match_id: str) -> Roster | None:
        async with self._database.write() as connection:
            roster = await locked_roster(connection, match_id, with_log=True)
            if roster and roster.idle_since and roster.idle_since + self._idle_time <= now():
                await finish(connection, roster, leavers=roster.people)
        return roster

    async def _each(
        self, ids: Sequence[str], act: Callable[[str], Awaitable[Roster | None]]
    ) -> None:
        for match_id in ids:
            try:
                if (roster := await act(match_id)) and roster.previous_id:
                    self._registry.changed(roster.previous_id)
            except ContentionError:
                # One of its players is busy, perhaps with another node's expiry. It stays due.
                continue
            except StorageError:
                raise
            except Exception:
                # One damaged match must not keep all those after it waiting.
                log.exception("expiry_failed")
            self._registry.changed(match_id)
