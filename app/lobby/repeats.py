"""Idempotency keys: a request that is sent again gets the match that it made the first time."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select, update

from app.auth.sessions import digest
from app.auth.users import IF_PRESENT
from app.base.calendar import now
from app.hearts import Seat
from app.lobby.schema import request_keys
from app.storage.connection import Connection
from app.storage.database import Database
from app.storage.prepared import Prepared, whole_row
from app.web.problems import Fault, ProblemError

KEY_LIFE = timedelta(days=1)
_LEAVING = "leave\n"
"""Begins the keys that the server makes for itself. No header can hold a line break."""

_user = IF_PRESENT.subquery()
_EARLIER = Prepared(
    select(*request_keys.c["created_at", "request", "match_id", "seat"]).outerjoin_from(
        _user,
        request_keys,
        (request_keys.c.user_id == _user.c.id) & (request_keys.c.key == bindparam("key")),
    )
)
_REMEMBER = Prepared(whole_row(request_keys))
_ACCOUNTS_KEYS = select(request_keys.c.key).filter_by(user_id=bindparam("account_id"))
_HAND_OVER = (
    update(request_keys)
    .filter_by(user_id=bindparam("guest_id"))
    .where(request_keys.c.key.not_in(_ACCOUNTS_KEYS.correlate(None)))
    .values(user_id=bindparam("account_id"))
)


class Seated(NamedTuple):
    match_id: str
    seat: Seat


async def earlier_answer(
    connection: Connection, user_id: str, key: str, request: str
) -> Seated | None:
    """Hold the user's lock until the answer is remembered, and two that race get one answer.

    The same read does the work of `require_present`.
    """
    own = {"user_id": user_id, "key": digest(key)}
    if not (rows := await connection.run(_EARLIER, own)):
        raise ProblemError(Fault.NOT_SIGNED_IN, "This sign-in has ended.")
    created_at, earlier_request, match_id, seat = rows[0]
    if created_at is None:
        return None
    if created_at < now() - KEY_LIFE:
        await connection.execute(delete(request_keys).filter_by(**own))
        return None
    if earlier_request != request:
        raise ProblemError(Fault.KEY_REUSED)
    return Seated(match_id, seat)


async def remember(
    connection: Connection, user_id: str, key: str, request: str, answer: Seated
) -> None:
    row = {"user_id": user_id, "key": digest(key), "request": request, "created_at": now()}
    await connection.run(_REMEMBER, row | answer._asdict())


async def remember_leaving(connection: Connection, user_id: str, seated: Seated) -> None:
    """A seat that is given up before the start leaves no other trace."""
    if not await has_left(connection, user_id, seated.match_id):
        await remember(connection, user_id, _LEAVING + seated.match_id, _LEAVING, seated)


async def has_left(connection: Connection, user_id: str, match_id: str) -> bool:
    return await earlier_answer(connection, user_id, _LEAVING + match_id, _LEAVING) is not None


async def hand_over(connection: Connection, guest_id: str, account_id: str) -> None:
    await connection.execute(_HAND_OVER, {"guest_id": guest_id, "account_id": account_id})


async def delete_old_keys(database: Database) -> None:
    is_old, match_id = request_keys.c.created_at < now() - KEY_LIFE, request_keys.c.match_id
    async with database.read() as connection:
        old = (await connection.scalars(select(match_id).where(is_old))).all()
    await database.in_parts(
        old,
        lambda writing, ids: writing.execute(delete(request_keys).where(is_old, match_id.in_(ids))),
    )
