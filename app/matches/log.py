"""A match's log: rows of `moves` while it is in play, and then one value in the match's own row."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, func, select, update

from app.base.calendar import now
from app.matches.packing import Logged, joined, unpack
from app.matches.schema import matches, moves, open_logs
from app.storage.connection import Connection
from app.storage.prepared import Prepared, whole_row

LONG_LOG = 1500
"""In bytes, so about 20 hands. Replaying more at each hello would hold up the other tables."""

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
_OPEN = Prepared(whole_row(open_logs))
_LOCK = Prepared(
    select(open_logs.c.match_id).filter_by(match_id=bindparam("key")).with_for_update()
)
_ROWS = Prepared(
    select(moves.c.match_id, moves.c.seq, moves.c.log, moves.c.checkpoint)
    .filter_by(match_id=bindparam("key"))
    .order_by(moves.c.seq)
)
_FOLD = Prepared(
    update(matches)
    .filter_by(id=bindparam("key"))
    .values(
        log=bindparam("log"),
        checkpoint=bindparam("checkpoint"),
        status=bindparam("status"),
        due_at=None,
        revision=matches.c.revision + 1,
    )
)
_CLOSE = Prepared(delete(open_logs).filter_by(match_id=bindparam("key")))


class OpenLog(NamedTuple):
    packed: bytes
    checkpoint: bytes | None


class CollisionError(Exception):
    """The match has moved on without this node, which must catch up and try again."""


async def open_log(connection: Connection, match_id: str) -> None:
    await connection.run(_OPEN, {"match_id": match_id, "opened_at": now(), "handovers": 0})


async def count_handover(connection: Connection, match_id: str) -> None:
    """Hold the log's lock."""
    own = update(open_logs).filter_by(match_id=match_id)
    await connection.execute(own.values(handovers=open_logs.c.handovers + 1))


async def read_log(connection: Connection, match_id: str, first_seq: int = 0) -> list[Logged]:
    log: list[Logged] = []
    for folded, row in await connection.execute(_READ, {"match_id": match_id, "seq": first_seq}):
        if folded or row:
            log += unpack(folded)[first_seq:] if folded else unpack(row)
    return log


async def lock_log(connection: Connection, match_id: str) -> None:
    """Wait for any move that is being stored, and keep others out until the transaction ends."""
    await connection.run(_LOCK, {"key": match_id})


async def read_open_logs(connection: Connection, ids: Sequence[str]) -> dict[str, OpenLog]:
    runs: dict[str, list[tuple[int, bytes]]] = {key: [] for key in ids}
    checkpoints = {}
    for key, seq, packed, checkpoint in await connection.run(_ROWS, *({"key": k} for k in ids)):
        runs[key].append((seq, packed))
        if checkpoint:
            checkpoints[key] = checkpoint
    return {key: OpenLog(joined(runs[key]), checkpoints.get(key)) for key in ids}


async def close_logs(connection: Connection, logs: Sequence[tuple[str, OpenLog, str]]) -> None:
    """Each is a match's id, its whole log and its last status, to be folded into its row."""
    rows = [
        {
            "key": key,
            "log": log.packed,
            "checkpoint": log.checkpoint if len(log.packed) > LONG_LOG else None,
            "status": status,
        }
        for key, log, status in logs
    ]
    await connection.run(_FOLD, *rows)
    await connection.run(_CLOSE, *rows)
