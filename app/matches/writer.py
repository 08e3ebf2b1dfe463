"""One writer commits all the moves that are waiting, since a commit costs far more than a row."""

import sqlite3
import time
from collections.abc import Sequence
from operator import itemgetter

from sqlalchemy import BigInteger, Integer, bindparam, exists, insert, select
from sqlalchemy.dialects import postgresql

from app.base.metrics import COMMIT_ROWS
from app.matches.log import CollisionError
from app.matches.packing import Logged, pack
from app.matches.schema import moves, open_logs
from app.storage.batches import Batches, Passed, once_free
from app.storage.database import Database
from app.storage.prepared import Prepared

LARGEST_BATCH = 1000
LINGER_SECONDS = 0.005
"""Otherwise commits of a row or two would take up all the time that a node has to spare."""

_OPEN = select(open_logs.c.match_id).filter_by(
    match_id=bindparam("match_id"), handovers=bindparam("handovers")
)
_FREE = _OPEN.with_for_update(read=True, key_share=True, skip_locked=True).cte("free")
_VALUES = {column.name: bindparam(column.name, type_=column.type) for column in moves.c}
_VALUES["person_moved_at"] = bindparam("person_moved_at", type_=BigInteger)
_ROW = select(*_VALUES.values()).select_from(_FREE)
_ADDED = (
    postgresql.insert(moves)
    .from_select(moves.c.keys(), _ROW)
    .on_conflict_do_nothing()
    .returning(moves.c.seq)
    .cte("added")
)
_IS_LOCKED = ~exists(_FREE.select()) & exists(_OPEN)
_ADD = Prepared(
    # SQLite refuses a null key as it does one that is taken.
    insert(moves).values(_VALUES | {"match_id": _OPEN.scalar_subquery()}),
    on_postgres=select(bindparam("place", type_=Integer), _IS_LOCKED).where(
        ~exists(_ADDED.select())
    ),
)
"""PostgreSQL gives the rows that it left out, so that one locked match holds up no other."""

_Row = dict[str, object]


class Writer:
    def __init__(self, database: Database) -> None:
        self._database, self._batches = (
            database,
            Batches(self._commit, LARGEST_BATCH, LINGER_SECONDS),
        )

    async def append(
        self,
        match_id: str,
        seq: int,
        log: Sequence[Logged],
        checkpoint: bytes | None = None,
        handovers: int | None = 0,
    ) -> None:
        """Returns once the moves are on disk. Raises `CollisionError` or `StorageError`.

        They collide too if a seat has changed hands since the roster that gave `handovers`.
        """
        row: _Row = {
            "match_id": match_id,
            "seq": seq,
            "log": pack(log),
            # A person's move always comes first, before the bots' replies.
            "person_moved_at": None if log[0].by_bot else time.time_ns() // 1000,
            "checkpoint": checkpoint,
            "handovers": handovers,
        }
        try:
            is_stored = await once_free(self._batches, row)
        except sqlite3.IntegrityError:
            is_stored = False
        if not is_stored:
            raise CollisionError

    async def drain(self) -> None:
        await self._batches.drain()

    async def _commit(self, rows: list[_Row]) -> list[bool | Passed]:
        for place, row in enumerate(rows):
            row["place"] = place
        # Nodes that insert in the same order cannot deadlock.
        ordered = sorted(rows, key=itemgetter("match_id"))
        async with self._database.append() as connection:
            left_out = await connection.run(_ADD, *ordered)
        COMMIT_ROWS.observe(len(rows))
        is_stored: list[bool | Passed] = [True] * len(rows)
        for place, is_locked in left_out:
            is_stored[place] = Passed.OVER if is_locked else False
        return is_stored
