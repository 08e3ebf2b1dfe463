"""Reading and writing."""

import asyncio
import sqlite3
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import URL, Table, func, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.engines import sqlite_engine, sqlite_path
from app.storage.faults import StorageError, outages_as_storage_errors
from app.storage.postgres import postgres_engine

T = TypeVar("T")

PART = 100
POSTGRES_PATIENCE = 8.0
"""Seconds after which a silent server counts as absent."""
_FILE, _BEHIND_MOVES = "file", "behind moves"
"""SQLite has one writer. Only one transaction at a time waits for it, so moves never wait long."""


class Database:
    def __init__(self, url: URL, patience: float | None = POSTGRES_PATIENCE) -> None:
        self._path = path = sqlite_path(url)
        self._file = path and _identity(path)
        self._patience = None if path else patience
        self._writer = sqlite_engine(path, writes=True) if path else postgres_engine(url)
        # SQLite's connections open a transaction only when they are told to.
        self._autocommit = (
            self._writer if path else self._writer.execution_options(isolation_level="AUTOCOMMIT")
        )
        self._reader = sqlite_engine(path, writes=False) if path else self._autocommit
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.last_fault: StorageError | None = None

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        async with outages_as_storage_errors(self._patience), self._reader.connect() as connection:
            yield connection

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """For several queries that must see the same moment."""
        engine = self._reader if self._path else self._writer
        async with outages_as_storage_errors(self._patience), engine.connect() as connection:
            if self._path:
                await connection.exec_driver_sql("BEGIN")
            else:
                await connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @asynccontextmanager
    async def write(self, *locks: str) -> AsyncIterator[AsyncConnection]:
        """A transaction that no other with one of the same `locks` overlaps, on any node."""
        # A node's own rivals queue here, since each waiter in PostgreSQL would hold a connection.
        turns = (_BEHIND_MOVES, _FILE) if self._path else sorted(set(locks))
        async with self._writing(turns), self._writer.begin() as connection:
            if self._patience:
                # A node that freezes in a transaction must not hold its locks for hours.
                await connection.exec_driver_sql(
                    f"SET LOCAL idle_in_transaction_session_timeout = '{self._patience}s'"
                )
            await lock(connection, locks)
            yield connection
            self._check_file()

    async def in_parts(
        self,
        found: Sequence[T],
        change: Callable[[AsyncConnection, Sequence[T]], Awaitable[object]],
        *locks: str,
    ) -> None:
        """Change what a search has found in short transactions, which hold up no move."""
        for start in range(0, len(found), PART):
            async with self.write(*locks) as connection:
                await change(connection, found[start : start + PART])

    async def append(self, table: Table, rows: Sequence[tuple[object, ...]]) -> None:
        """Insert all the rows or none, ahead of any `write`. Each has every column's value.

        It is one statement that commits by itself. A transaction makes eight trips to SQLite's
        thread, and on a busy node each trip waits for a whole turn of the event loop.
        """
        head = f"INSERT INTO {table.name} ({', '.join(table.c.keys())}) VALUES "
        places = range(1, len(table.c) + 1)
        turns = [_FILE] if self._path else []
        async with self._writing(turns), self._autocommit.connect() as connection:
            if self._path:
                self._check_file()
                marks = ",".join([f"({','.join('?' for _ in places)})"] * len(rows))
                await _run_bare(connection, head + marks, [*chain.from_iterable(rows)])
            else:
                marks = ",".join(f"${place}" for place in places)
                await connection.exec_driver_sql(f"{head}({marks})", list(rows))

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()

    @asynccontextmanager
    async def _writing(self, turns: Iterable[str]) -> AsyncIterator[None]:
        """Patience starts once the turns are held, since a long queue is no outage."""
        async with AsyncExitStack() as stack:
            earlier_fault = self.last_fault
            for name in turns:
                await stack.enter_async_context(self._turns.setdefault(name, asyncio.Lock()))
            # Otherwise each in the queue would wait out an absent database in turn.
            if self.last_fault is not earlier_fault:
                raise StorageError(str(self.last_fault))
            try:
                async with outages_as_storage_errors(self._patience):
                    yield
            except StorageError as fault:
                self.last_fault = fault
                raise

    def _check_file(self) -> None:
        # SQLite goes on writing to a deleted file, and all of it is lost at exit.
        if self._path and _identity(self._path) != self._file:
            raise StorageError("the database file is gone: put it back, or restart on another")


async def _run_bare(connection: AsyncConnection, statement: str, values: list[object]) -> None:
    driver: Any = (await connection.get_raw_connection()).driver_connection
    try:
        await driver.execute_fetchall(statement, values)
    except sqlite3.IntegrityError as error:
        raise IntegrityError(None, None, error) from None


def _identity(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None


async def lock(connection: AsyncConnection, names: Iterable[str]) -> None:
    """Hold these names until the transaction ends. Take them in one call, and none can deadlock.

    SQLite needs no more than its own lock on the whole file.
    """
    if connection.dialect.name == "postgresql":
        for key in sorted({zlib.crc32(name.encode()) >> 1 for name in names}):
            await connection.execute(select(func.pg_advisory_xact_lock(key)))


def upsert(connection: AsyncConnection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that can be told what to do on a conflict."""
    is_postgres = connection.dialect.name == "postgresql"
    return postgresql.insert(table) if is_postgres else sqlite.insert(table)
