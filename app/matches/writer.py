"""One writer commits all the moves that are waiting, since a commit costs far more than a row."""

from collections.abc import Sequence
from operator import itemgetter

from sqlalchemy import Integer, bindparam, exists, select
from sqlalchemy.dialects import postgresql

from app.base.calendar import now
from app.base.metrics import COMMIT_ROWS
from app.matches.log import CollisionError
from app.matches.packing import Logged, pack
from app.matches.schema import moves, open_logs
from app.storage.batches import Batches
from app.storage.database import Database
from app.storage.faults import is_broken_constraint
from app.storage.prepared import Prepared, whole_row

LARGEST_BATCH = 500

_ROW_IF_FREE = (
    select(*(bindparam(column.name, type_=column.type) for column in moves.c))
    .where(open_logs.c.match_id == bindparam("match_id", type_=moves.c.match_id.type))
    .with_for_update(read=True, key_share=True, skip_locked=True)
)
_ADDED = (
    postgresql.insert(moves)
    .from_select(moves.c.keys(), _ROW_IF_FREE)
    .on_conflict_do_nothing()
    .returning(moves.c.seq)
    .cte()
)
_ADD = Prepared(whole_row(moves))
_ADD_OR_PASS_OVER = Prepared(
    whole_row(moves),
    on_postgres=select(bindparam("place", type_=Integer)).where(~exists(_ADDED.select())),
)
"""Gives the places of the rows that it passed over, so that one locked match holds up no other."""

_Row = dict[str, object]


class Writer:
    def __init__(self, database: Database) -> None:
        self._database, self._batches = database, Batches(self._commit, LARGEST_BATCH)

    async def append(
        self, match_id: str, seq: int, log: Sequence[Logged], checkpoint: bytes | None = None
    ) -> None:
        """Returns once the moves are on disk. Raises `CollisionError` or `StorageError`."""
        row: _Row = {
            "match_id": match_id,
            "seq": seq,
            "log": pack(log),
            # A person's move always comes first, before the bots' replies.
            "person_moved_at": None if log[0].by_bot else now(),
            "checkpoint": checkpoint,
        }
        try:
            if not await self._batches.add(row):
                async with self._database.write() as connection:
                    await connection.run(_ADD, row)
        except Exception as error:
            if is_broken_constraint(error):
                raise CollisionError from None
            raise

    async def drain(self) -> None:
        await self._batches.drain()

    async def _commit(self, rows: list[_Row]) -> list[bool]:
        for place, row in enumerate(rows):
            row["place"] = place
        # Nodes that insert in the same order cannot deadlock.
        ordered = sorted(rows, key=itemgetter("match_id"))
        async with self._database.append() as connection:
            passed_over = await connection.run(_ADD_OR_PASS_OVER, *ordered)
        COMMIT_ROWS.observe(len(rows))
        is_stored = [True] * len(rows)
        for (place,) in passed_over:
            is_stored[place] = False
        return is_stored
