"""One writer commits all the moves that are waiting, since a commit costs far more than a row."""

import asyncio
import time
from collections.abc import Sequence

from sqlalchemy.exc import IntegrityError

from app.base.metrics import COMMIT_ROWS
from app.matches.log import CollisionError
from app.matches.packing import Logged, pack
from app.matches.schema import moves
from app.storage.database import Database
from app.storage.faults import StorageError

LARGEST_BATCH = 999 // len(moves.c)
"""SQLite before 3.32 takes 999 values in a statement."""

_Row = tuple[str, int, bytes, int | None]
_Entry = tuple[_Row, asyncio.Future[None]]


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Entry] = []
        self._task: asyncio.Task[None] | None = None

    def append(self, match_id: str, seq: int, log: Sequence[Logged]) -> asyncio.Future[None]:
        """Done once the moves are on disk. Fails with `CollisionError` or `StorageError`."""
        # A person's move always comes first, before the bots' replies.
        person_moved_at = None if log[0].by_bot else time.time_ns() // 1000
        committed = asyncio.get_running_loop().create_future()
        self._waiting.append(((match_id, seq, pack(log), person_moved_at), committed))
        if self._task is None:
            self._task = asyncio.create_task(self._commit_all())
        return committed

    async def drain(self) -> None:
        if self._task:
            await self._task

    async def _commit_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            # Nodes that insert in the same order cannot deadlock.
            await self._commit(sorted(batch, key=lambda entry: entry[0][0]))
        self._task = None

    async def _commit(self, batch: list[_Entry]) -> None:
        try:
            await self._database.append(moves, [row for row, _ in batch])
        except StorageError as fault:
            _settle(batch, fault)
        except Exception as error:
            if len(batch) == 1:
                _settle(batch, CollisionError() if isinstance(error, IntegrityError) else error)
                return
            # Halving finds the row at fault, which then fails alone.
            await self._commit(batch[: len(batch) // 2])
            await self._commit(batch[len(batch) // 2 :])
        else:
            COMMIT_ROWS.observe(len(batch))
            _settle(batch, None)


def _settle(batch: list[_Entry], error: Exception | None) -> None:
    for _, committed in batch:
        if committed.cancelled():
            continue
        if error:
            committed.set_exception(error)
        else:
            committed.set_result(None)
