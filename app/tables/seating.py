"""The changes to who sits where, each a part of its caller's transaction."""

import secrets
from datetime import timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.bots import BOTS_VERSION
from app.calendar import now, seconds_until_tomorrow, today
from app.codes import new_code
from app.hearts import Seat
from app.storage.schema import matches, new_id, seats
from app.tables.roster import Roster, Status, read_roster, revise, set_status
from app.tables.schemas import NewMatch
from app.web import limits
from app.web.problems import Fault, ProblemError

CODE_LENGTH = 8
IS_UNFINISHED = matches.c.status.in_([Status.WAITING, Status.PLAYING]) & ~seats.c.has_left
IS_RANKED = (matches.c.humans == 1) & ~matches.c.practice


async def open_table(
    connection: AsyncConnection, user_id: str, form: NewMatch, wait: float, *, quick: bool = False
) -> str:
    """`wait` is the seconds until a quick match starts, or an invitation runs out."""
    match_id, moment, is_shared = new_id(), now(), form.humans > 1
    row = {
        "id": match_id,
        "seed": secrets.token_hex(32),
        "bots": BOTS_VERSION,
        "quick": quick,
        "code": await _unused_code(connection) if is_shared and not quick else None,
        "status": Status.WAITING if is_shared else Status.PLAYING,
        "created_at": moment,
        "due_at": moment + timedelta(seconds=wait) if is_shared else None,
    }
    await connection.execute(insert(matches), row | form.model_dump())
    await _insert_seat(connection, match_id, 0, user_id)
    return match_id


async def locked_roster(connection: AsyncConnection, match_id: str) -> Roster:
    await revise(connection, match_id)
    if roster := await read_roster(connection, match_id):
        return roster
    raise ProblemError(Fault.UNKNOWN_MATCH)


async def sit_down(connection: AsyncConnection, roster: Roster, user_id: str) -> None:
    if not roster.open_seats:
        raise ProblemError(Fault.TABLE_FULL)
    await _insert_seat(connection, roster.id, roster.open_seats[0], user_id)
    if len(roster.open_seats) == 1:
        await set_status(connection, roster.id, Status.PLAYING)


async def stand_up(connection: AsyncConnection, roster: Roster, seat: Seat) -> None:
    """Before the start the seat opens again, and after it a bot takes over."""
    is_seat = (seats.c.match_id == roster.id) & (seats.c.seat == seat)
    is_last = roster.people == (seat,)
    if roster.status is Status.WAITING and not is_last:
        await connection.execute(delete(seats).where(is_seat))
    else:
        await connection.execute(update(seats).where(is_seat).values(has_left=True))
    if is_last:
        await set_status(connection, roster.id, Status.ABANDONED)


async def require_room(connection: AsyncConnection, user_id: str) -> None:
    if await _count(connection, user_id, IS_UNFINISHED) >= limits.UNFINISHED_MATCHES:
        raise ProblemError(Fault.TOO_MANY_MATCHES, retry_after=limits.WINDOW_SECONDS)


async def require_ranked_allowance(
    connection: AsyncConnection, user_id: str, zone: ZoneInfo
) -> None:
    is_todays = IS_RANKED & (matches.c.created_at >= today(zone))
    if await _count(connection, user_id, is_todays) >= limits.RANKED_MATCHES_A_DAY:
        raise ProblemError(Fault.DAILY_MATCH_LIMIT, retry_after=seconds_until_tomorrow(zone))


async def _count(connection: AsyncConnection, user_id: str, kind: ColumnElement[bool]) -> int:
    query = select(func.count()).join_from(seats, matches).where(seats.c.user_id == user_id, kind)
    return await connection.scalar(query) or 0


async def _insert_seat(
    connection: AsyncConnection, match_id: str, seat: Seat, user_id: str
) -> None:
    row = {"match_id": match_id, "seat": seat, "user_id": user_id, "seated_at": now()}
    await connection.execute(insert(seats), row)


async def _unused_code(connection: AsyncConnection) -> str:
    while True:
        code = new_code(CODE_LENGTH)
        if not await connection.scalar(select(matches.c.id).filter_by(code=code)):
            return code
