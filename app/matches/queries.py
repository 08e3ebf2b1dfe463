"""Ways to find matches."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Row, Select, bindparam, case, exists, func, select

from app.auth.users import UserId
from app.base.calendar import now
from app.hearts import SEATS, Seat
from app.matches.kind import Kind
from app.matches.log import IDLE_SINCE
from app.matches.roster import ENDED, Status
from app.matches.schema import matches, moves, open_logs, seats
from app.storage.connection import Connection
from app.storage.prepared import Prepared

_IDS: Select[str] = select(matches.c.id)
_IS_ONLINE = matches.c.ticket_id.is_(None)
_LAST_ROW = select(func.max(moves.c.seq)).where(moves.c.match_id == matches.c.id).scalar_subquery()
_PROGRESS = select(matches.c.id, matches.c.revision, _LAST_ROW).where(
    matches.c.id.in_(bindparam("ids", expanding=True))
)
_LONGEST_WAITING = Prepared(
    _IDS.where(matches.c.kind == bindparam("kind"), matches.c.due_at > bindparam("now"))
    .order_by(matches.c.due_at)
    .limit(1)
)
_IS_IN_USE = ~seats.c.has_left & matches.c.status.not_in(ENDED)
_IS_RANKED = _IS_ONLINE & matches.c.kind.in_([k for k in Kind if k.terms.earns_points])
_USAGE = Prepared(
    select(
        func.count(case((_IS_IN_USE, 1))),
        func.count(case((_IS_RANKED & (seats.c.seated_at >= bindparam("since")), 1))),
    )
    .join_from(seats, matches)
    .where(seats.c.user_id == bindparam("user_id"))
)


class Usage(NamedTuple):
    unfinished: int
    ranked_starts: int


class Progress(NamedTuple):
    revision: int
    last_row: int | None
    """The `seq` of the last row of moves."""


async def with_code(connection: Connection, code: str) -> Row[str, str] | None:
    """Its id and status."""
    query = select(matches.c.id, matches.c.status).filter_by(code=code)
    return (await connection.execute(query)).first()


async def on_ticket(connection: Connection, ticket_id: str, index: int) -> str | None:
    query = _IDS.filter_by(ticket_id=ticket_id, ticket_index=index)
    match_id: str | None = await connection.scalar(query)
    return match_id


async def longest_waiting(connection: Connection, kind: Kind) -> str | None:
    rows = await connection.run(_LONGEST_WAITING, {"kind": kind, "now": now()})
    return rows[0][0] if rows else None


async def done_waiting(connection: Connection) -> Sequence[str]:
    return (await connection.scalars(_IDS.where(matches.c.due_at <= now()))).all()


async def idle_since(connection: Connection, moment: datetime) -> Sequence[str]:
    # The first condition follows from the second, and is the one that has an index.
    query = select(open_logs.c.match_id).where(
        open_logs.c.opened_at <= moment, moment >= IDLE_SINCE
    )
    return (await connection.scalars(query)).all()


async def listed_for(
    connection: Connection, user_id: str, status: Status | None, limit: int, offset: int
) -> Sequence[str]:
    """The user's online matches, newest first."""
    query = _IDS.join(seats).where(seats.c.user_id == user_id, _IS_ONLINE)
    has_part = (seats.c.seat < len(SEATS)) | seats.c.earlier_moves.is_not(None)
    query = query.where(~seats.c.has_left | (matches.c.status.in_(ENDED) & has_part))
    if status:
        query = query.where(matches.c.status == status)
    query = query.order_by(matches.c.created_at.desc(), matches.c.id.desc())
    return (await connection.scalars(query.limit(limit).offset(offset))).all()


async def seats_in_use(
    connection: Connection, user_ids: Collection[str]
) -> Sequence[Row[str, Seat]]:
    """Each unfinished match that these users have not left, with the seat, `in_lock_order`."""
    query = select(seats.c.match_id, seats.c.seat).join(matches).order_by(seats.c.match_id.desc())
    return (await connection.execute(query.where(seats.c.user_id.in_(user_ids), _IS_IN_USE))).all()


async def ranked_starts(
    connection: Connection, user_id: str, since: datetime | None = None
) -> Sequence[Row[str, datetime]]:
    """The online matches that count against a day's allowance, with their times, in order."""
    query = select(matches.c.id, matches.c.created_at).join(seats).order_by(matches.c.created_at)
    query = query.where(seats.c.user_id == user_id, _IS_RANKED)
    if since:
        query = query.where(seats.c.seated_at >= since)
    return (await connection.execute(query)).all()


async def usage(connection: Connection, user_id: str, since: datetime) -> Usage:
    """How many `seats_in_use` and `ranked_starts` the user has."""
    return Usage(*(await connection.run(_USAGE, {"user_id": user_id, "since": since}))[0])


async def progress(connection: Connection, ids: Sequence[str]) -> dict[str, Progress]:
    rows = await connection.execute(_PROGRESS, {"ids": ids})
    return {match_id: Progress(revision, last_row) for match_id, revision, last_row in rows}


def has_sat_since(user_id: UserId, moment: datetime) -> ColumnElement[bool]:
    return exists().where(seats.c.user_id == user_id, seats.c.seated_at > moment)
