"""SQLite has one writer, so all the transactions that are waiting share its next commit.

Each is a savepoint, which fails alone. Only the commit leaves the event loop, so a move waits for
no more than the few short transactions of a group.
"""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from app.storage.faults import StorageError
from app.storage.sqlite import LOCK_WAIT_SECONDS, SqliteConnection

POLL_SECONDS = 0.002


class _Group:
    def __init__(self) -> None:
        self.begun, self.ended = asyncio.Event(), asyncio.Event()
        self.error: Exception | None = None

    async def reached(self, stage: asyncio.Event) -> None:
        await stage.wait()
        if self.error:
            raise self.error


class GroupCommit:
    def __init__(self, path: Path, foreign_keys: bool) -> None:
        self._path, self._file = path, _identity(path)
        self._unset = ["journal_mode=WAL", "synchronous=FULL", f"foreign_keys={foreign_keys}"]
        self._connection: SqliteConnection | None = None
        self._joinable: _Group | None = None
        self._leader: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[SqliteConnection]:
        group = self._joinable = self._joinable or _Group()
        self._leader = self._leader or asyncio.create_task(self._lead())
        await group.reached(group.begun)
        async with self._turn:
            with _savepoint(self._connected()) as connection:
                yield connection
        await group.reached(group.ended)

    async def close(self) -> None:
        if self._leader:
            await self._leader
        if self._connection:
            await self._connection.close()

    def _connected(self) -> SqliteConnection:
        self._connection = self._connection or SqliteConnection(self._path, lock_wait=0)
        return self._connection

    async def _lead(self) -> None:
        while group := self._joinable:
            try:
                await self._let_in(group)
                await self._commit()
            except Exception as error:
                group.error = error
            group.begun.set()
            group.ended.set()
        self._leader = None

    async def _let_in(self, group: _Group) -> None:
        try:
            await self._begin()
            group.begun.set()
            # In one turn of the loop the members run, and those of the last commit come back.
            await asyncio.sleep(0)
            await asyncio.sleep(0)
        finally:
            self._joinable = None

    async def _begin(self) -> None:
        """Taking the lock first means that what a transaction read is still true when it writes."""
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while True:
            try:
                driver = self._connected().driver
                while self._unset:
                    driver.execute(f"PRAGMA {self._unset[0]}").fetchall()
                    del self._unset[0]
                driver.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                is_busy = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
                if not is_busy or time.monotonic() > deadline:
                    raise
            await asyncio.sleep(POLL_SECONDS)

    async def _commit(self) -> None:
        connection = self._connected()
        async with self._turn:
            try:
                _require_transaction(connection)
                # SQLite goes on writing to a deleted file, and all of it is lost at exit.
                if _identity(self._path) != self._file:
                    raise StorageError(
                        "the database file is gone: put it back, or restart on another"
                    )
                await connection.in_thread(connection.driver.commit)
            except Exception:
                connection.driver.rollback()
                raise


@contextmanager
def _savepoint(connection: SqliteConnection) -> Iterator[SqliteConnection]:
    driver = connection.driver
    _require_transaction(connection)
    driver.execute("SAVEPOINT own")
    try:
        yield connection
    except BaseException:
        if driver.in_transaction:
            driver.execute("ROLLBACK TO own")
        raise
    finally:
        if driver.in_transaction:
            driver.execute("RELEASE own")


def _require_transaction(connection: SqliteConnection) -> None:
    """At some faults, such as a full disk, SQLite rolls the whole group back."""
    if not connection.driver.in_transaction:
        raise StorageError("the disk failed a write")


def _identity(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None
