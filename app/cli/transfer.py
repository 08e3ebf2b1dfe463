"""Copies a whole database into an empty one: a backup, a restore, or a move to PostgreSQL."""

from contextlib import AsyncExitStack

from sqlalchemy import URL, MetaData, Table, delete, insert, select, tuple_

from app.base.errors import SetupError
from app.storage.connection import Connection
from app.storage.database import Database
from app.storage.migrate import describe, migrate

ROWS_AT_ONCE = 5000
_NOT_COPIED = ("alembic_version", "nodes", "notices")


async def transfer(source_url: URL, target_url: URL, shown: str = "") -> int:
    """All or nothing, from one moment of the source, which may be in use. Returns the rows."""
    await migrate(target_url, shown)
    source, target = Database(source_url, patience=None), Database(target_url, patience=None)
    copied = 0
    async with AsyncExitStack() as stack:
        stack.push_async_callback(source.close)
        stack.push_async_callback(target.close)
        reading = await stack.enter_async_context(source.snapshot())
        writing = await stack.enter_async_context(target.write())
        schema = MetaData()
        await writing.run_sync(schema.reflect)
        if await writing.scalar(select(schema.tables["users"].c.id).limit(1)):
            raise SetupError(f"{describe(target_url)} already has players: use an empty database.")
        await writing.execute(delete(schema.tables["facts"]))
        for table in schema.sorted_tables:
            if table.name not in _NOT_COPIED:
                copied += await _copy(table, reading, writing)
    return copied


async def _copy(table: Table, reading: Connection, writing: Connection) -> int:
    key = table.primary_key.columns
    query = first = select(table).order_by(*key).limit(ROWS_AT_ONCE)
    copied = 0
    while part := (await reading.execute(query)).mappings().all():
        await writing.execute(insert(table), [dict(row) for row in part])
        copied += len(part)
        query = first.where(tuple_(*key) > tuple(part[-1][column.name] for column in key))
    return copied
