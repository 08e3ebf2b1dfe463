"""Ends together the matches whose last moves are waiting, ahead of every other transaction."""

from sqlalchemy import bindparam, exists, select

from app.matches.finish import End, Ending, finish_all
from app.matches.log import CollisionError
from app.matches.roster import Roster
from app.matches.schema import matches, open_logs
from app.storage.batches import Batches, Passed, once_free
from app.storage.database import Database
from app.storage.locks import busy_among
from app.storage.prepared import Prepared

LARGEST_BATCH = 20
"""It is worked out on the event loop, between other tables' moves."""

_UNCHANGED = (
    select(matches.c.id)
    .join(open_logs)
    .where(matches.c.id == bindparam("key"), matches.c.revision == bindparam("revision"))
)
_LOCK = Prepared(select(exists(_UNCHANGED), exists(_UNCHANGED.with_for_update(skip_locked=True))))


class Endings:
    def __init__(self, database: Database) -> None:
        self._database = database
        # With two, the node works on one batch while PostgreSQL works on the other.
        self._halves = [Batches(self._end_those_free, LARGEST_BATCH) for _ in range(2)]

    async def end(self, roster: Roster, ending: Ending) -> Roster:
        """Gives the roster as it then is. Raises `CollisionError` or `StorageError`."""
        end = End(roster, ending)
        half = self._halves[hash(min(end.users_to_lock, default=roster.id)) % 2]
        if not await once_free(half, end):
            raise CollisionError
        return roster._replace(revision=roster.revision + 1)

    async def drain(self) -> None:
        for half in self._halves:
            await half.drain()

    async def _end_those_free(self, ends: list[End]) -> list[bool | Passed]:
        keys = ({"key": end.roster.id, "revision": end.roster.revision} for end in ends)
        async with self._database.write_at_once() as connection:
            found = await connection.run(_LOCK, *keys)
            busy = await busy_among(connection, {each for e in ends for each in e.users_to_lock})
            free, locked = [], set()
            for end, (is_unchanged, is_taken) in zip(ends, found, strict=True):
                if is_taken and busy.isdisjoint(end.users_to_lock):
                    free.append(end)
                elif is_unchanged:
                    locked.add(end.roster.id)
            done = await finish_all(connection, free)
        return [Passed.OVER if end.roster.id in locked else end.roster.id in done for end in ends]
