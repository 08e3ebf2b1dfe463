"""Single values that are true of the whole database."""

from sqlalchemy import Column, Table, Text, delete, select

from app.storage.connection import Connection
from app.storage.database import upsert
from app.storage.schema import metadata

_facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)


async def read_fact(connection: Connection, name: str) -> str | None:
    value: str | None = await connection.scalar(select(_facts.c.value).filter_by(name=name))
    return value


async def set_fact(connection: Connection, name: str, value: str | None) -> None:
    if value is None:
        await connection.execute(delete(_facts).filter_by(name=name))
        return
    fact = upsert(connection, _facts).values(name=name, value=value)
    await connection.execute(
        fact.on_conflict_do_update(index_elements=["name"], set_={"value": value})
    )
