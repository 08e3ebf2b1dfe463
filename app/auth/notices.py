"""Tells every node, through the database, what it could not learn in time from its own tables.

A subject is the id of a session that has ended, or of a match that a command has changed. It is
posted in the transaction of that change, so it needs no Redis and cannot be lost.
"""

from collections.abc import Collection, Iterable

from sqlalchemy import delete, insert, select

from app.auth.schema import notices
from app.base.ids import new_id
from app.storage.connection import Connection
from app.storage.prepared import Prepared

_ALL = Prepared(select(notices.c.id, notices.c.subject))


async def post(connection: Connection, subjects: Iterable[str]) -> None:
    if rows := [{"id": new_id(), "subject": subject} for subject in subjects]:
        await connection.execute(insert(notices), rows)


async def read_all(connection: Connection) -> dict[str, str]:
    """Subjects by the notice's id. There are only those of the last few seconds."""
    return {row[0]: row[1] for row in await connection.run(_ALL, {})}


async def is_posted(connection: Connection, subject: str) -> bool:
    query = select(notices.c.id).filter_by(subject=subject).limit(1)
    return await connection.scalar(query) is not None


async def take_down(connection: Connection, ids: Collection[str]) -> None:
    await connection.execute(delete(notices).where(notices.c.id.in_(ids)))
