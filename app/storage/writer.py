"""One writer commits all the moves that are waiting, since a commit costs far more than a row."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from sqlalchemy import insert
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from app.operations.metrics import COMMIT_ROWS
from app.storage.database import Database, StorageError, lock
from app.storage.schema import moves

LARGEST_BATCH = 500
_INSERT = insert(moves)


class CollisionError(Exception):
    """The match has moved on without this node, which must catch up and try again."""


class Finale(NamedTuple):
    """Work that must be committed together with a match's last move."""

    locks: tuple[str, ...]
    write: Callable[[AsyncConnection], Awaitable[None]]


class _Entry(NamedTuple):
    match_id: str
    seq: int
    plays: str
    finale: Finale | None
    committed: asyncio.Future[None]


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Entry] = []
        self._task: asyncio.Task[None] | None = None

    def append(
        self, match_id: str, seq: int, plays: str, finale: Finale | None = None
    ) -> asyncio.Future[None]:
        """Done once the row is on disk. Fails with `CollisionError` or `StorageError`."""
        committed = asyncio.get_running_loop().create_future()
        self._waiting.append(_Entry(match_id, seq, plays, finale, committed))
        if self._task is None:
            self._task = asyncio.create_task(self._commit_all())
        return committed

    async def finish(self) -> None:
        if self._task:
            await self._task

    async def _commit_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            # Nodes that insert in the same order cannot deadlock.
            await self._commit(sorted(batch, key=lambda entry: entry.match_id))
        self._task = None

    async def _commit(self, batch: list[_Entry]) -> None:
        try:
            await self._write(batch)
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

    async def _write(self, batch: list[_Entry]) -> None:
        finales = [entry.finale for entry in batch if entry.finale]
        if not finales:
            await self._database.append(moves, [entry[:3] for entry in batch])
            return
        rows = [{"match_id": e.match_id, "seq": e.seq, "plays": e.plays} for e in batch]
        async with self._database.write(urgent=True) as connection:
            await connection.execute(_INSERT, rows)
            await lock(connection, (name for finale in finales for name in finale.locks))
            for finale in finales:
                await finale.write(connection)


def _settle(batch: list[_Entry], error: Exception | None) -> None:
    for entry in batch:
        if entry.committed.cancelled():
            continue
        if error:
            entry.committed.set_exception(error)
        else:
            entry.committed.set_result(None)
