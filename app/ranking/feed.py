"""Every result of an account, once, in an order that never changes.

Endings share no lock and commit in any order, so no number that they wrote could be a cursor.
A result is only marked as due. Readers give positions to those that have committed, one reader at
a time, and so a position never appears behind one that has been read.
"""

from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import bindparam, func, select, update

from app.auth.users import portal_id_of
from app.base.calendar import now
from app.ranking.record import FINISHED_COLUMNS, Finished
from app.ranking.schema import IS_UNPLACED, results
from app.storage.connection import Connection
from app.storage.database import Database
from app.storage.facts import read_fact, set_fact
from app.storage.prepared import Prepared
from app.storage.schema import microseconds_of
from app.web.problems import Fault, ProblemError

PLACED_AT_ONCE = 100
"""On SQLite they share a commit with the moves."""
_PLACING = "placing results"
_LAST_FACT = "last_position"
"""Kept apart from the results, since the newest of them may be erased."""


class FeedResult(Finished):
    user_id: str
    portal_id: str | None = Field(description="The `sub` of an account that a portal signed in.")


class Feed(BaseModel):
    results: list[FeedResult]
    next: str = Field(description="The `after` of the next read, also when there are no results.")


_UNPLACED = (
    select(results.c.match_id, results.c.seat, results.c.due_at)
    .where(IS_UNPLACED)
    .order_by(results.c.due_at, results.c.finished_at)
    .limit(bindparam("limit"))
)
_ANY_UNPLACED = Prepared(_UNPLACED)
# A locked one is being erased or replaced, and waiting for it could deadlock.
_TAKE_UNPLACED = Prepared(_UNPLACED.with_for_update(skip_locked=True))
_PLACE = Prepared(
    update(results)
    .filter_by(match_id=bindparam("in_match"), seat=bindparam("at_seat"))
    .values(position=bindparam("place"))
)
_POSITIONS = (
    select(results.c.position)
    .where(results.c.position > bindparam("after"))
    .order_by(results.c.position)
    .limit(bindparam("limit"))
)
_COUNT = Prepared(select(func.count()).select_from(_POSITIONS.subquery()))
_PAGE = _POSITIONS.add_columns(
    *FINISHED_COLUMNS, results.c.user_id, portal_id_of(results.c.user_id).label("portal_id")
)


async def read_feed(database: Database, after: int, limit: int) -> Feed:
    """A page is short only if it holds all that had committed when it was asked for."""
    await _require_given(database, after)
    while await _needs_placing(database, after, limit):
        async with database.write(_PLACING) as connection:
            placed = await _place_some(connection)
        if placed < PLACED_AT_ONCE:
            break
    async with database.read() as connection:
        rows = (await connection.execute(_PAGE, {"after": after, "limit": limit})).all()
    page = [FeedResult(**row._asdict()) for row in rows]
    return Feed(results=page, next=str(rows[-1].position if rows else after))


async def _require_given(database: Database, after: int) -> None:
    """A reader with such a cursor would be told of nothing, and never know."""
    if after > microseconds_of(now()):
        async with database.read() as connection:
            if after > await _last_position(connection):
                raise ProblemError(Fault.INVALID_REQUEST, "after: This feed gave no such `next`.")


async def _needs_placing(database: Database, after: int, limit: int) -> bool:
    async with database.read() as connection:
        if not await connection.run(_ANY_UNPLACED, {"limit": 1}):
            return False
        ((ready,),) = await connection.run(_COUNT, {"after": after, "limit": limit})
    return bool(ready < limit)


async def _place_some(connection: Connection) -> int:
    position, places = await _last_position(connection), []
    for match_id, seat, due_at in await connection.run(_TAKE_UNPLACED, {"limit": PLACED_AT_ONCE}):
        position = _next_position(position, due_at)
        places.append({"in_match": match_id, "at_seat": seat, "place": position})
    await connection.run(_PLACE, *places)
    await set_fact(connection, _LAST_FACT, str(position))
    return len(places)


def _next_position(last: int, due_at: datetime) -> int:
    """It follows the clock where it can, so that a cursor outlives a return to an older backup.

    What was read since that backup falls behind the cursor again, and what is new falls ahead.
    """
    return max(last + 1, microseconds_of(due_at))


async def _last_position(connection: Connection) -> int:
    return int(await read_fact(connection, _LAST_FACT) or 0)
