"""Ends together the matches whose last moves are waiting, ahead of every other transaction."""

from sqlalchemy import bindparam, select

from app.matches.finish import End, Ending, finish, finish_all
from app.matches.log import CollisionError
from app.matches.roster import Roster, locked_roster
from app.matches.schema import matches, open_logs
from app.storage.batches import Batches
from app.storage.database import Database
from app.storage.locks import busy_among
from app.storage.prepared import Prepared

LARGEST_BATCH = 25
"""It is worked out on the event loop, between other tables' moves."""

_LOCK_IF_UNCHANGED = Prepared(
    select(matches.c.id)
    .join(open_logs)
    .where(matches.c.id == bindparam("key"), matches.c.revision == bindparam("revision"))
    .with_for_update(skip_locked=True)
)


class Endings:
    def __init__(self, database: Database) -> None:
        self._database, self._batches = database, Batches(self._end_those_free, LARGEST_BATCH)

    async def end(self, roster: Roster, ending: Ending) -> Roster:
        """Gives the roster that it ended with. Raises `CollisionError` or `StorageError`."""
        end = End(roster, ending)
        if not await self._batches.add(end):
            roster = await self._end_in_turn(end)
        return roster._replace(revision=roster.revision + 1)

    async def drain(self) -> None:
        await self._batches.drain()

    async def _end_those_free(self, ends: list[End]) -> list[bool]:
        keys = ({"key": end.roster.id, "revision": end.roster.revision} for end in ends)
        async with self._database.write_at_once() as connection:
            locked = {key for (key,) in await connection.run(_LOCK_IF_UNCHANGED, *keys)}
            busy = await busy_among(connection, {*filter(None, (e.ranked_winner for e in ends))})
            free = [e for e in ends if e.roster.id in locked and e.ranked_winner not in busy]
            done = await finish_all(connection, free)
        return [end.roster.id in done for end in ends]

    async def _end_in_turn(self, end: End) -> Roster:
        async with self._database.write(*filter(None, [end.ranked_winner])) as connection:
            roster = await locked_roster(connection, end.roster.id)
            if not roster or end._replace(roster=roster).ranked_winner != end.ranked_winner:
                raise CollisionError
            await finish(connection, roster, ending=end.ending)
        return roster
