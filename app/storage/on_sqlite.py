"""Which of a node's SQLite connections does which work."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path

from app.storage.backend import Lease, Work
from app.storage.group_commit import GroupCommit
from app.storage.sqlite import SqliteConnection, ThreadedConnection


class OnSqlite:
    def __init__(self, path: Path, foreign_keys: bool) -> None:
        self.widths = {
            Work.MOVES: 1,
            Work.AT_ONCE: 4,
            Work.CATCH_UPS: 1,
            Work.LOOK_UPS: 4,
            Work.READS: 4,
            # The most that share a commit with the moves.
            Work.WRITES: 16,
        }
        self._path, self._writer = path, GroupCommit(path, foreign_keys)
        self._inline: SqliteConnection | None = None
        self._idle: list[SqliteConnection] = []

    def alone(self, work: Work) -> Lease:
        if work in (Work.CATCH_UPS, Work.LOOK_UPS):
            self._inline = self._inline or SqliteConnection(self._path)
            return nullcontext(self._inline)
        return self._threaded() if work is Work.READS else self._writer.transaction()

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[SqliteConnection]:
        async with self._threaded() as connection:
            try:
                await connection.in_thread(lambda: connection.driver.execute("BEGIN"))
                yield connection
            finally:
                # Its thread does this before any later query, so nobody need wait for it.
                connection.in_thread(connection.driver.rollback)

    def transaction(self, work: Work, locks: Collection[str]) -> Lease:
        """No two overlap at all, so there are no locks to take."""
        return self._writer.transaction()

    async def close(self) -> None:
        for connection in filter(None, [self._inline, *self._idle]):
            await connection.close()
        await self._writer.close()

    @asynccontextmanager
    async def _threaded(self) -> AsyncIterator[SqliteConnection]:
        connection = self._idle.pop() if self._idle else ThreadedConnection(self._path)
        try:
            yield connection
        finally:
            self._idle.append(connection)
