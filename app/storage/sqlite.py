"""Connections to SQLite, set up so that a commit survives a power cut."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy
from sqlalchemy import URL, NullPool, create_engine

from app.storage.connection import Connection
from app.storage.prepared import Compiled, Rows

T = TypeVar("T")

LOCK_WAIT_SECONDS = 2


def sqlite_path(url: URL) -> Path | None:
    return Path(str(url.database)) if url.get_backend_name() == "sqlite" else None


class SqliteConnection(Connection):
    """Runs its statements on the event loop.

    A short one takes microseconds, while a trip to a thread and back waits for whole turns of a
    busy loop. It never creates the file, which would hide the loss of the real one.
    """

    def __init__(self, path: Path, lock_wait: float = LOCK_WAIT_SECONDS) -> None:
        engine = create_engine(
            URL.create("sqlite", database=path.as_uri(), query={"mode": "rw", "uri": "true"}),
            poolclass=NullPool,
            hide_parameters=True,
            connect_args={
                "timeout": lock_wait,
                "isolation_level": None,
                "check_same_thread": False,
            },
        )
        super().__init__(engine.connect())
        # This sends nothing, and keeps SQLAlchemy from rolling back by itself at an error.
        self._sync.begin()
        driver: Any = self._sync.connection.driver_connection
        self.driver: sqlite3.Connection = driver
        self._thread = ThreadPoolExecutor(1, "sqlite")

    async def run_sync(self, work: Callable[[sqlalchemy.Connection], T]) -> T:
        return work(self._sync)

    def in_thread(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def close(self) -> None:
        await self.in_thread(self._sync.close)
        self._thread.shutdown()

    async def _run(self, statement: Compiled, each: list[list[object]]) -> Rows:
        def work(_: object) -> Rows:
            if not statement.returns_rows:
                return self.driver.executemany(statement.sql, each).fetchall()
            return [row for one in each for row in self.driver.execute(statement.sql, one)]

        return await self.run_sync(work)


class ThreadedConnection(SqliteConnection):
    """For queries that may take long."""

    async def run_sync(self, work: Callable[[sqlalchemy.Connection], T]) -> T:
        return await self.in_thread(lambda: work(self._sync))
