"""Remembers changes to accounts for a day, so that a repeat is told from a new request."""

from collections.abc import Sequence
from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select

from app.accounts.schema import account_changes
from app.auth.sessions import digest
from app.base.calendar import now
from app.storage.connection import Connection
from app.storage.database import Database

LIFE = timedelta(days=1)
ERASURES_LIFE = timedelta(days=180)
"""Longer, so that the account's other devices learn of it. It is only a hash of the id."""

_ADD = insert(account_changes)
_DELETE = delete(account_changes).filter_by(key=bindparam("key"))
_RECALL = select(account_changes.c.value).where(
    account_changes.c.key == bindparam("key"), account_changes.c.created_at > bindparam("since")
)


class Act(StrEnum):
    REGISTER = "register"
    RECOVER = "recover"
    NEW_CODE = "new code"
    NEW_PASSWORD = "new password"
    ERASE = "erase"
    TAKE_IN = "take in"


class Change(NamedTuple):
    act: Act
    account_id: str
    proof: str = ""
    """What only a repeat of the same request has: a key, a code, or a guest's or session's id."""

    @property
    def key(self) -> str:
        return digest(":".join(self))


async def remember(connection: Connection, change: Change, value: str = "") -> None:
    """Hold the account's lock."""
    owner = None if change.act is Act.ERASE else change.account_id
    row = {"key": change.key, "user_id": owner, "value": value, "created_at": now()}
    await connection.execute(_DELETE, {"key": change.key})
    await connection.execute(_ADD, row)


async def recall(connection: Connection, change: Change, within: timedelta = LIFE) -> str | None:
    """The value that it was remembered with."""
    asked = {"key": change.key, "since": now() - within}
    value: str | None = await connection.scalar(_RECALL, asked)
    return value


async def delete_old_changes(database: Database) -> None:
    key, created_at = account_changes.c.key, account_changes.c.created_at
    is_old = (created_at < now() - LIFE) & (
        account_changes.c.user_id.is_not(None) | (created_at < now() - ERASURES_LIFE)
    )

    async def forget(connection: Connection, keys: Sequence[str]) -> None:
        await connection.execute(delete(account_changes).where(is_old, key.in_(keys)))

    async with database.read() as connection:
        old = (await connection.scalars(select(key).where(is_old))).all()
    await database.in_parts(old, forget)
