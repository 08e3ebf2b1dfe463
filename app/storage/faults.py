"""Tells a database that is away, which time may mend, from a statement that is wrong."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncpg
from sqlalchemy.exc import DBAPIError

from app.base.logs import log
from app.base.metrics import STORAGE_FAULTS

_SQLITE_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}
_POSTGRES_OUTAGES = (
    "08",  # the connection
    "25006",  # read-only, as after a failover
    "25P03",  # idle in a transaction for too long
    "28",  # not let in
    "3D",  # no such database
    "40",  # a deadlock
    "53",  # out of disk, memory or connections
    "55",  # locked, or not open to connections
    "57",  # shutting down, or cancelled
    "58",  # input and output
    "XX",  # corrupt
)
_POSTGRES_CONTENTION = ("40", "55P03", "57014")
"""A deadlock, and a wait for a lock or a statement that was cut short."""


class StorageError(Exception):
    """The database cannot be used just now. The same call may be tried again."""


class ContentionError(StorageError):
    """The database is there, and only this call has failed."""


@asynccontextmanager
async def outages_as_storage_errors(patience: float | None = None) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(patience):
            yield
    except Exception as error:
        if is_outage(error):
            kind = ContentionError if is_contention(error) else StorageError
            raise kind(cause_of(error)) from error
        raise


def cause_of(error: Exception) -> str:
    # Later lines can quote a row.
    first_line = str(_drivers_own(error)).partition("\n")[0]
    return first_line or "the database does not answer"


def report_storage_fault(fault: StorageError) -> None:
    STORAGE_FAULTS.inc()
    log.error("storage_unavailable", cause=str(fault))


def is_outage(error: Exception) -> bool:
    if isinstance(error, DBAPIError) and error.connection_invalidated:
        return True
    match _drivers_own(error):
        case sqlite3.Error(sqlite_errorcode=extended_code):
            return extended_code & 0xFF in _SQLITE_OUTAGES
        case asyncpg.PostgresError(sqlstate=state):
            return str(state).startswith(_POSTGRES_OUTAGES)
        case OSError() | asyncpg.InternalClientError():
            return True
    return False


def is_contention(error: Exception) -> bool:
    return str(getattr(_drivers_own(error), "sqlstate", "")).startswith(_POSTGRES_CONTENTION)


def _drivers_own(error: Exception) -> BaseException:
    return error.driver_exception if isinstance(error, DBAPIError) else error
