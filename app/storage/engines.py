"""Connections to SQLite, set up so that a commit survives a power cut."""

from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, PoolResetState, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

LOCK_WAIT_SECONDS = 2
SQLITE_READERS = 4


def sqlite_path(url: URL) -> Path | None:
    return Path(str(url.database)) if url.get_backend_name() == "sqlite" else None


def sqlite_engine(path: Path, *, writes: bool, foreign_keys: bool = True) -> AsyncEngine:
    """An engine that never creates the file, which would hide the loss of the real one."""
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=path.as_uri(), query={"mode": "rw", "uri": "true"}),
        hide_parameters=True,
        pool_size=1 if writes else SQLITE_READERS,
        max_overflow=0,
        connect_args={"timeout": LOCK_WAIT_SECONDS, "isolation_level": None},
        # A rollback is a trip to SQLite's thread, so `reset` makes one only where there is need.
        pool_reset_on_return=None,
        skip_autocommit_rollback=not writes,
    )

    @event.listens_for(engine.sync_engine, "reset")
    def reset(connection: Any, _record: Any, state: PoolResetState) -> None:
        if state.asyncio_safe and connection.driver_connection.in_transaction:
            connection.rollback()

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: Any) -> None:
        if writes:
            cursor = connection.cursor()
            for pragma in ("journal_mode=WAL", "synchronous=FULL", f"foreign_keys={foreign_keys}"):
                cursor.execute(f"PRAGMA {pragma}")
            cursor.close()

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        # Taking the lock first means that what a transaction read is still true when it writes.
        if writes:
            connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine
