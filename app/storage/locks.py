"""Named locks, each held until its transaction ends. SQLite's lock on the file covers them all."""

import zlib
from collections.abc import Collection, Iterable

from sqlalchemy import BigInteger, bindparam, func, select

from app.storage.connection import Connection
from app.storage.prepared import Prepared

_KEY = bindparam("key", type_=BigInteger)
_LOCK = Prepared(select(func.pg_advisory_xact_lock(_KEY).is_(None)))
_TRY = Prepared(select(func.pg_try_advisory_xact_lock(_KEY)))


def lock_keys(names: Iterable[str]) -> list[int]:
    """In the order in which to take them, so that none can deadlock."""
    return sorted(set(map(_key, names)))


async def lock(connection: Connection, names: Iterable[str]) -> None:
    """Take all that a transaction needs in one call."""
    if connection.dialect.name == "postgresql":
        await connection.run(_LOCK, *({"key": key} for key in lock_keys(names)))


async def busy_among(connection: Connection, names: Collection[str]) -> set[str]:
    """Takes those that are free, and gives the others."""
    if connection.dialect.name != "postgresql":
        return set()
    taken = await connection.run(_TRY, *({"key": _key(name)} for name in names))
    return {name for name, (is_taken,) in zip(names, taken, strict=True) if not is_taken}


def _key(name: str) -> int:
    # Stays as it is, so that nodes of two versions keep each other out.
    return zlib.crc32(name.encode()) >> 1
