"""All that a table needs of a match, in one read: its roster, and its log since a checkpoint."""

from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Integer, Select, Text, bindparam, cast, func, select

from app.auth.sessions import user_signed_in
from app.matches.packing import Logged, joined, unpack
from app.matches.roster import ROSTER, Roster, roster_from
from app.matches.schema import matches, moves
from app.storage.backend import Lease
from app.storage.batches import Batches
from app.storage.prepared import Prepared

LARGEST_BATCH = 250


class Wanted(NamedTuple):
    match_id: str
    seq: int | None = None
    """The moves that the reader already has. With None, the log starts at its last checkpoint."""
    session_id: str | None = None


class Stored(NamedTuple):
    roster: Roster
    checkpoint: bytes | None
    first_seq: int
    log: list[Logged]
    user_id: str | None
    """Of the session that was asked about, unless it has ended."""


_marked = moves.alias("marked")
_MARKED = (
    select(_marked)
    .where(_marked.c.match_id == bindparam("match_id"), _marked.c.checkpoint.is_not(None))
    .order_by(_marked.c.seq.desc())
    .limit(1)
)
_LAST_CHECKPOINT = _MARKED.with_only_columns(_marked.c.checkpoint).scalar_subquery()
_FIRST_SEQ = func.coalesce(
    bindparam("seq", type_=Integer), _MARKED.with_only_columns(_marked.c.seq).scalar_subquery(), 0
)


def _query(as_hex: Callable[[Any], ColumnElement[str]]) -> Select[*tuple[Any, ...]]:
    rows = func.aggregate_strings(cast(moves.c.seq, Text) + " " + as_hex(moves.c.log), " ")
    tail = select(rows).where(moves.c.match_id == bindparam("match_id"), moves.c.seq >= _FIRST_SEQ)
    return ROSTER.add_columns(
        matches.c.log,
        func.coalesce(_LAST_CHECKPOINT, matches.c.checkpoint),
        tail.scalar_subquery(),
        user_signed_in(bindparam("session_id", type_=Text)),
        bindparam("place", type_=Integer),
    )


_STORED = Prepared(
    _query(lambda log: func.hex(log, type_=Text)),
    on_postgres=_query(lambda log: func.encode(log, "hex", type_=Text)),
)


class Reader:
    """Those who ask at the same time share a trip to the database."""

    def __init__(self, lease: Callable[[], Lease]) -> None:
        self._lease, self._batches = lease, Batches(self._fetch, LARGEST_BATCH)

    async def read(self, wanted: Wanted) -> Stored | None:
        if not (rows := await self._batches.add(wanted)):
            return None
        folded, checkpoint, tail, user_id, _ = rows[0][-5:]
        words = (tail or "").split()
        parts = sorted(zip(map(int, words[::2]), map(bytes.fromhex, words[1::2]), strict=True))
        if folded:
            parts = [(0, folded)]
        first_seq = parts[0][0] if parts else 0
        return Stored(roster_from(rows), checkpoint, first_seq, unpack(joined(parts)), user_id)

    async def _fetch(self, batch: list[Wanted]) -> list[list[Any]]:
        each = [wanted._asdict() | {"place": place} for place, wanted in enumerate(batch)]
        async with self._lease() as connection:
            rows = await connection.run(_STORED, *each)
        found: list[list[Any]] = [[] for _ in batch]
        for row in rows:
            found[row[-1]].append(row)
        return found
