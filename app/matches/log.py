"""A match's log: rows of `moves` while it is in play, and then one value in the match's own row."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, bindparam, delete, func, insert, select, update

from app.base.calendar import now
from app.matches.packing import Logged, pack, unpack
from app.matches.schema import matches, moves, open_logs
from app.storage.connection import Connection

_LAST_PERSONS_MOVE = (
    select(moves.c.person_moved_at)
    .where(moves.c.match_id == open_logs.c.match_id, moves.c.person_moved_at.is_not(None))
    .order_by(moves.c.seq.desc())
    .limit(1)
    .scalar_subquery()
)
IDLE_SINCE: ColumnElement[datetime] = func.coalesce(_LAST_PERSONS_MOVE, open_logs.c.opened_at)
"""For a query on `open_logs`."""

# One statement, so that it sees the log either before it is folded or after.
_READ = (
    select(matches.c.log, moves.c.log)
    .outerjoin_from(
        matches, moves, (moves.c.match_id == matches.c.id) & (moves.c.seq >= bindparam("seq"))
    )
    .where(matches.c.id == bindparam("match_id"))
    .order_by(moves.c.seq)
)
_LOCK = select(open_logs.c.match_id).filter_by(match_id=bindparam("key")).with_for_update()
_FOLD = update(matches).filter_by(id=bindparam("key")).values(due_at=None)
_CLOSE = delete(open_logs).filter_by(match_id=bindparam("key"))


class CollisionError(Exception):
    """The match has moved on without this node, which must catch up and try again."""


async def open_log(connection: Connection, match_id: str) -> None:
    await connection.execute(insert(open_logs), {"match_id": match_id, "opened_at": now()})


async def read_log(connection: Connection, match_id: str, first_seq: int = 0) -> list[Logged]:
    log: list[Logged] = []
    for folded, row in await connection.execute(_READ, {"match_id": match_id, "seq": first_seq}):
        if folded or row:
            log += unpack(folded)[first_seq:] if folded else unpack(row)
    return log


async def lock_log(connection: Connection, match_id: str) -> None:
    """Wait for any move that is being stored, and keep others out until the transaction ends."""
    await connection.execute(_LOCK, {"key": match_id})


async def close_log(
    connection: Connection, match_id: str, log: Sequence[Logged], status: str
) -> None:
    """Fold it into the match's row, together with the match's last status."""
    await connection.execute(_FOLD, {"key": match_id, "log": pack(log), "status": status})
    await connection.execute(_CLOSE, {"key": match_id})
