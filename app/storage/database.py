"""Reading and writing, each kind in a lane of its own."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import URL, Table
from sqlalchemy.dialects import postgresql, sqlite

from app.base.lanes import Lane, LaneFullError
from app.storage.backend import Backend, Lease, Work
from app.storage.connection import Connection
from app.storage.faults import ContentionError, StorageError, outages_as_storage_errors
from app.storage.on_postgres import OnPostgres
from app.storage.on_sqlite import OnSqlite
from app.storage.sqlite import sqlite_path

T = TypeVar("T")

PART = 100
POSTGRES_PATIENCE = 8.0
"""Seconds after which a silent server counts as absent."""
MOST_WAITING, LONGEST_WAIT = 2000, 10
"""For each lane, and for each lock."""


class Database:
    """Any of its blocks can raise `StorageError`. In one, await nothing but its connection."""

    def __init__(
        self, url: URL, patience: float | None = POSTGRES_PATIENCE, *, foreign_keys: bool = True
    ) -> None:
        path = sqlite_path(url)
        self._backend: Backend = OnSqlite(path, foreign_keys) if path else OnPostgres(url, patience)
        self._patience, self._has_locks = None if path else patience, not path
        self._lanes = {
            work: bounded_lane(work, width) for work, width in self._backend.widths.items()
        }
        self._turns: WeakValueDictionary[str, Lane] = WeakValueDictionary()
        self.last_fault: StorageError | None = None

    def look_up(self) -> Lease:
        """For a few rows, found by an index. With SQLite it runs on the event loop."""
        return self._alone(Work.LOOK_UPS)

    def catch_up(self) -> Lease:
        """The same for tables in play alone."""
        return self._alone(Work.CATCH_UPS)

    def read(self) -> Lease:
        return self._alone(Work.READS)

    def snapshot(self) -> Lease:
        """For several queries that must see the same moment."""
        return self._leased(self._backend.snapshot, self._lanes[Work.READS])

    def write(self, *locks: str) -> Lease:
        """A transaction that no other with one of the same `locks` overlaps, on any node."""
        # A node's own rivals queue here, since each waiter in PostgreSQL would hold a connection.
        names = sorted(set(locks)) if self._has_locks else []
        turns = [self._turns.setdefault(name, bounded_lane("locks", 1)) for name in names]
        begin = partial(self._backend.transaction, Work.WRITES, locks)
        return self._leased(begin, *turns, self._lanes[Work.WRITES])

    def write_at_once(self) -> Lease:
        """A transaction ahead of any `write`. It must pass over what is locked, and never wait."""
        begin = partial(self._backend.transaction, Work.AT_ONCE, ())
        return self._leased(begin, self._lanes[Work.AT_ONCE])

    def call_at_once(self) -> Lease:
        """The same for a single call, which commits by itself."""
        return self._alone(Work.AT_ONCE)

    def append(self) -> Lease:
        """The same again, for moves alone."""
        return self._alone(Work.MOVES)

    async def in_parts(
        self,
        found: Sequence[T],
        change: Callable[[Connection, Sequence[T]], Awaitable[object]],
        locks_for: Callable[[Sequence[T]], Sequence[str]] = lambda _part: (),
    ) -> None:
        """Change what a search has found in short transactions, which hold up no move."""
        for start in range(0, len(found), PART):
            part = found[start : start + PART]
            async with self.write(*locks_for(part)) as connection:
                await change(connection, part)

    async def close(self) -> None:
        await self._backend.close()

    def _alone(self, work: Work) -> Lease:
        return self._leased(partial(self._backend.alone, work), self._lanes[work])

    @asynccontextmanager
    async def _leased(self, lease: Callable[[], Lease], *lanes: Lane) -> AsyncIterator[Connection]:
        """Patience starts once the lanes have let it in, since a long queue is no outage."""
        async with AsyncExitStack() as stack:
            earlier_fault = self.last_fault
            try:
                for lane in lanes:
                    await stack.enter_async_context(lane)
            except LaneFullError as full:
                raise StorageError(f"too much work is waiting in the lane of {full}") from None
            # Otherwise each in the queue would wait out an absent database in turn.
            if self.last_fault is not earlier_fault:
                raise StorageError(str(self.last_fault))
            try:
                async with outages_as_storage_errors(self._patience), lease() as connection:
                    yield connection
            except StorageError as fault:
                if not isinstance(fault, ContentionError):
                    self.last_fault = fault
                raise


def bounded_lane(name: str, width: int) -> Lane:
    return Lane(name, width, MOST_WAITING, LONGEST_WAIT)


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that can be told what to do on a conflict."""
    is_postgres = connection.dialect.name == "postgresql"
    return postgresql.insert(table) if is_postgres else sqlite.insert(table)
