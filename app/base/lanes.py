"""Each kind of work has a lane of its own, so that a rush of one kind holds up no other."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextvars import ContextVar

from app.base.metrics import LANE_REFUSALS, LANE_WAITING

_IsGone = Callable[[], Awaitable[bool]]
_client: ContextVar[tuple[asyncio.Task[object] | None, _IsGone | None]] = ContextVar("client")


class LaneFullError(Exception):
    """Nothing was done, and the same call may be tried again."""


class ClientGoneError(Exception):
    """Nobody is waiting for the answer any more, so the work was not begun."""


def work_for(is_gone: _IsGone | None) -> None:
    """From now on this task serves a client, and gives up in any lane once that has gone."""
    _client.set((asyncio.current_task(), is_gone))


async def require_client() -> None:
    # A task inherits its maker's context, but may be working for others too.
    task, is_gone = _client.get((None, None))
    if is_gone and task is asyncio.current_task() and await is_gone():
        raise ClientGoneError


class Lane:
    """Lets `width` in at a time, in the order in which they came.

    It is full once `length` are waiting, or once the first of them has waited for `seconds`.
    """

    def __init__(
        self, name: str, width: int, length: float = math.inf, seconds: float = math.inf
    ) -> None:
        self._name, self._length, self._seconds = name, length, seconds
        self._room = asyncio.Semaphore(width)
        self._waiting_since: dict[object, float] = {}

    async def __aenter__(self) -> None:
        if not self._room.locked():
            await self._room.acquire()
            return
        await self._wait()
        try:
            await require_client()
        except BaseException:
            self._room.release()
            raise

    async def __aexit__(self, *_: object) -> None:
        self._room.release()

    async def _wait(self) -> None:
        waiting, place, moment = self._waiting_since, object(), time.monotonic()
        longest_wait = moment - next(iter(waiting.values()), moment)
        if len(waiting) >= self._length or longest_wait > self._seconds:
            LANE_REFUSALS.labels(self._name).inc()
            raise LaneFullError(self._name)
        waiting[place] = moment
        try:
            with LANE_WAITING.labels(self._name).track_inprogress():
                await self._room.acquire()
        finally:
            del waiting[place]
