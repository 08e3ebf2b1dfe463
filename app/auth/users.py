"""Guests and accounts as they are stored."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Row,
    bindparam,
    delete,
    exists,
    func,
    insert,
    or_,
    select,
    true,
    update,
)

from app.auth.schema import sessions, users
from app.base.calendar import now
from app.storage.connection import Connection
from app.storage.prepared import Prepared
from app.web.problems import Fault, ProblemError

Account = Row[Any]
UserId = ColumnElement[str]
"""A column of another package's query."""

IF_PRESENT = select(users.c.id).filter_by(id=bindparam("user_id"), joined_id=None, banned_at=None)
"""One row, unless the user has ended or is banned."""
_PRESENT = Prepared(IF_PRESENT)
_ADD = insert(users)
_CHANGE = update(users).filter_by(id=bindparam("user_id"))
_BY_ID = select(users).filter_by(id=bindparam("user_id"))
_BY_NAME = select(users).filter_by(name_key=bindparam("name_key"))
_BY_PORTAL_ID = select(users).filter_by(portal_id=bindparam("portal_id"))
_BY_ANY_FORM = select(users).where(
    or_(
        *(
            form == bindparam(form.name)
            for form in users.c["name_key", "skeleton", "shown_skeleton"]
        )
    )
)
_IS_SHOWN = users.c.listed & users.c.banned_at.is_(None) & users.c.username.is_not(None)


def name_of(user_id: UserId) -> ColumnElement[str | None]:
    """Null for a guest."""
    return select(users.c.username).where(users.c.id == user_id).scalar_subquery()


def is_shown(user_id: UserId) -> ColumnElement[bool]:
    """An account that is neither unlisted nor banned, and so may be named to strangers."""
    return exists().where(users.c.id == user_id, _IS_SHOWN)


def portal_id_of(user_id: UserId) -> ColumnElement[str | None]:
    """For the operator's eyes alone."""
    return select(users.c.portal_id).where(users.c.id == user_id).scalar_subquery()


async def add_user(connection: Connection, user_id: str, **fields: object) -> None:
    await connection.execute(_ADD, {"id": user_id, "created_at": now()} | fields)


async def change_user(connection: Connection, user_id: str, **fields: object) -> None:
    await connection.execute(_CHANGE, {"user_id": user_id} | fields)


async def delete_users(connection: Connection, user_ids: Collection[str]) -> None:
    await connection.execute(delete(users).where(users.c.id.in_(user_ids)))


async def find_account(connection: Connection, name_key: str) -> Account | None:
    return (await connection.execute(_BY_NAME, {"name_key": name_key})).first()


async def named_like(
    connection: Connection, name_key: str, skeleton: str, shown_skeleton: str
) -> Sequence[Account]:
    forms = {"name_key": name_key, "skeleton": skeleton, "shown_skeleton": shown_skeleton}
    return (await connection.execute(_BY_ANY_FORM, forms)).all()


async def names_after(connection: Connection, name_key: str, limit: int) -> Sequence[Row[str, str]]:
    """Keys with their usernames, in the order of the keys."""
    query = select(users.c.name_key, users.c.username).where(users.c.name_key > name_key)
    return (await connection.execute(query.order_by(users.c.name_key).limit(limit))).all()


async def set_skeletons(connection: Connection, by_key: Mapping[str, tuple[str, str]]) -> None:
    rows = [
        {"key": key, "skeleton": skeleton, "shown_skeleton": shown_skeleton}
        for key, (skeleton, shown_skeleton) in by_key.items()
    ]
    if rows:
        await connection.execute(update(users).filter_by(name_key=bindparam("key")), rows)


async def count_new_accounts(connection: Connection, start: datetime, end: datetime) -> int:
    is_new = (users.c.created_at >= start) & (users.c.created_at < end)
    query = select(func.count()).where(is_new, users.c.username.is_not(None))
    return await connection.scalar(query) or 0


async def find_portal_account(connection: Connection, portal_id: str) -> Account | None:
    return (await connection.execute(_BY_PORTAL_ID, {"portal_id": portal_id})).first()


async def find_user(connection: Connection, user_id: str) -> Account | None:
    return (await connection.execute(_BY_ID, {"user_id": user_id})).first()


async def require_present(connection: Connection, user_id: str) -> None:
    """Under the user's lock: it may have ended between its token's check and this transaction."""
    if not await connection.run(_PRESENT, {"user_id": user_id}):
        raise ProblemError(Fault.NOT_SIGNED_IN, "This sign-in has ended.")


async def listed_among(connection: Connection, user_ids: Collection[str]) -> Sequence[str]:
    """Those that a leaderboard may show."""
    return await _ids(connection, _IS_SHOWN, users.c.id.in_(user_ids))


async def account_joined_by(connection: Connection, guest_id: str) -> str | None:
    guest = await find_user(connection, guest_id)
    return guest.joined_id if guest else None


async def guests_taken_in(connection: Connection, account_id: str) -> Sequence[str]:
    return await _ids(connection, users.c.joined_id == account_id)


async def guests_ended_before(connection: Connection, moment: datetime) -> Sequence[str]:
    # The first condition follows from the second, and is the one that has an index.
    return await _ids(connection, users.c.joined_id > "", users.c.joined_at < moment)


async def idle_guests(
    connection: Connection,
    since: datetime,
    is_spared: Callable[[UserId], ColumnElement[bool]],
    among: Collection[str] | None = None,
) -> Sequence[str]:
    return await _ids(
        connection,
        true() if among is None else users.c.id.in_(among),
        users.c.username.is_(None),
        users.c.created_at <= since,
        ~exists().where(sessions.c.user_id == users.c.id, sessions.c.used_at > since),
        ~is_spared(users.c.id),
    )


async def _ids(connection: Connection, *conditions: ColumnElement[bool]) -> Sequence[str]:
    return (await connection.scalars(select(users.c.id).where(*conditions))).all()
