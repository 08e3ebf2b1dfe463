"""Does all the calls that are waiting in one trip to the database, which costs more than a row."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from enum import Enum
from typing import Generic, TypeVar

from app.storage.faults import ContentionError, StorageError

Item = TypeVar("Item")
Answer = TypeVar("Answer")

A_FEW = 16
FIRST_PAUSE, LONGEST_PAUSE, LONGEST_WAIT = 0.005, 0.25, 7


class Passed(Enum):
    OVER = "over"
    """The answer for an item that needs something which is locked."""


class Batches(Generic[Item, Answer]):
    """`work` does all of its items or none, and answers each. One batch runs at a time.

    A call never joins a batch that has begun, so it sees all that was committed before it.
    """

    def __init__(
        self,
        work: Callable[[list[Item]], Awaitable[Sequence[Answer]]],
        largest: int,
        linger: float = 0,
    ) -> None:
        """Where a few came during a batch, they wait `linger` seconds for company."""
        self._work, self._largest, self._linger = work, largest, linger
        self._waiting: list[tuple[Item, asyncio.Future[Answer]]] = []
        self._task: asyncio.Task[None] | None = None

    def add(self, item: Item) -> asyncio.Future[Answer]:
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, answer))
        if self._task is None:
            self._task = asyncio.create_task(self._do_all())
        return answer

    async def drain(self) -> None:
        if self._task:
            await self._task

    async def _do_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[: self._largest], self._waiting[self._largest :]
            await self._do(batch)
            if self._linger and 0 < len(self._waiting) < A_FEW:
                await asyncio.sleep(self._linger)
            elif len(batch) == self._largest:
                # Work that never waits would otherwise keep the event loop until all was done.
                await asyncio.sleep(0)
        self._task = None

    async def _do(self, batch: list[tuple[Item, asyncio.Future[Answer]]]) -> None:
        try:
            answers = await self._work([item for item, _ in batch])
        except StorageError as fault:
            # Otherwise each batch would wait out an absent database in turn.
            batch, self._waiting = batch + self._waiting, []
            _fail(batch, fault)
        except Exception as error:
            if len(batch) == 1:
                _fail(batch, error)
                return
            # Halving finds the item at fault, which then fails alone.
            await self._do(batch[: len(batch) // 2])
            await self._do(batch[len(batch) // 2 :])
        else:
            for (_, future), answer in zip(batch, answers, strict=True):
                if not future.cancelled():
                    future.set_result(answer)


def _fail(batch: list[tuple[Item, asyncio.Future[Answer]]], error: Exception) -> None:
    for _, future in batch:
        if not future.cancelled():
            future.set_exception(error)


async def once_free(batches: Batches[Item, Answer | Passed], item: Item) -> Answer:
    """Asks again while it is passed over, and so waits for a lock without holding a connection."""
    pause, deadline = FIRST_PAUSE, time.monotonic() + LONGEST_WAIT
    while isinstance(answer := await batches.add(item), Passed):
        if time.monotonic() > deadline:
            raise ContentionError("a match or one of its players stays locked")
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)
    return answer
