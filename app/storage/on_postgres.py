"""A node's PostgreSQL connections, kept apart by their kind of work."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import sqlalchemy
from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.backend import Lease, Work
from app.storage.connection import Connection
from app.storage.faults import is_contention, is_outage
from app.storage.locks import lock_keys
from app.storage.postgres import postgres_engine
from app.storage.prepared import Compiled, Rows

T = TypeVar("T")

WIDTHS = {
    Work.MOVES: 1,
    Work.AT_ONCE: 4,
    Work.CATCH_UPS: 1,
    Work.LOOK_UPS: 3,
    Work.READS: 3,
    Work.WRITES: 5,
}
GOODBYE_SECONDS = 1
LOCK_SHARE = 7 / 8
"""Of the patience."""


class _PostgresConnection(Connection):
    def __init__(self, connection: AsyncConnection) -> None:
        sync: Any = connection.sync_connection
        super().__init__(sync)
        self._connection, self.driver = connection, sync.connection.driver_connection

    async def run_sync(self, work: Callable[[sqlalchemy.Connection], T]) -> T:
        return await self._connection.run_sync(work)

    async def close(self) -> None:
        """A statement under way is cancelled first, or the server would go on waiting in it."""
        try:
            with suppress(Exception):
                async with asyncio.timeout(GOODBYE_SECONDS):
                    await self.driver.close()
        finally:
            self.driver.terminate()
            self._sync.invalidate()
            self._sync.close()

    async def _run(self, statement: Compiled, each: list[list[object]]) -> Rows:
        driver, sql = self.driver, statement.sql
        rows: Rows = await (
            driver.fetchmany(sql, each) if each[1:] else driver.fetch(sql, *each[0])
        )
        return rows


class OnPostgres:
    def __init__(self, url: URL, patience: float | None) -> None:
        self.widths = WIDTHS
        self._engine = postgres_engine(url).execution_options(isolation_level="AUTOCOMMIT")
        self._idle: dict[Work, list[_PostgresConnection]] = {work: [] for work in Work}
        # A node that freezes in a transaction must not hold its locks for hours.
        self._limit = f"SET LOCAL idle_in_transaction_session_timeout = '{patience or 0}s'"
        # A wait that the server ends costs no connection, and is not taken for an outage.
        self._limit += (
            f"; SET LOCAL lock_timeout = '{round((patience or 0) * LOCK_SHARE * 1000)}ms'"
        )
        self._leaving: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def alone(self, work: Work) -> AsyncIterator[_PostgresConnection]:
        connection = await self._take(work)
        try:
            yield connection
        except BaseException as error:
            is_lost = connection.driver.is_closed()
            # Being cancelled is also how patience ends.
            if isinstance(error, Exception) and not is_lost and _spares_connection(error):
                await self._give_back(work, connection)
                raise
            self._drop(connection)
            self._drop_all()
            if isinstance(error, Exception) and not is_outage(error):
                raise ConnectionResetError("the connection was lost") from error
            raise
        self._idle[work].append(connection)

    def snapshot(self) -> Lease:
        return self._within(Work.READS, "BEGIN ISOLATION LEVEL REPEATABLE READ")

    def transaction(self, work: Work, locks: Collection[str]) -> Lease:
        taken = (f"SELECT pg_advisory_xact_lock({key})" for key in lock_keys(locks))
        return self._within(work, ";".join(["BEGIN", self._limit, *taken]))

    async def close(self) -> None:
        self._drop_all()
        await asyncio.gather(*self._leaving)

    @asynccontextmanager
    async def _within(self, work: Work, begin: str) -> AsyncIterator[Connection]:
        async with self.alone(work) as connection:
            await connection.driver.execute(begin)
            yield connection
            if await connection.driver.execute("COMMIT") != "COMMIT":
                raise RuntimeError("A transaction went on after one of its statements had failed.")

    async def _take(self, work: Work) -> _PostgresConnection:
        idle = self._idle[work]
        while idle and idle[-1].driver.is_closed():
            self._drop(idle.pop())
        return idle.pop() if idle else _PostgresConnection(await self._engine.connect())

    async def _give_back(self, work: Work, connection: _PostgresConnection) -> None:
        try:
            if connection.driver.is_in_transaction():
                await connection.driver.execute("ROLLBACK")
        except BaseException:
            self._drop(connection)
            raise
        self._idle[work].append(connection)

    def _drop_all(self) -> None:
        """After a failover the idle ones lead nowhere too, and each would be waited out in turn."""
        for idle in self._idle.values():
            while idle:
                self._drop(idle.pop())

    def _drop(self, connection: _PostgresConnection) -> None:
        """Nobody waits for it, since the server may be silent."""
        leaving = asyncio.create_task(connection.close())
        self._leaving.add(leaving)
        leaving.add_done_callback(self._leaving.discard)


def _spares_connection(error: Exception) -> bool:
    return is_contention(error) or not is_outage(error)
