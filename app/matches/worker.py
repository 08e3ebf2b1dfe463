"""A second process for replaying whole matches, which would stall the tables if done here."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

from threadpoolctl import threadpool_limits

from app.web.limits import WAITING_REPLAYS, Limiter
from app.web.problems import Fault, ProblemError

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Worker:
    """Its process starts on first use, and is replaced if it dies."""

    def __init__(self, limiter: Limiter) -> None:
        self._limiter, self._waiting = limiter, 0
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if self._limiter.is_reached(self._waiting, WAITING_REPLAYS):
            raise ProblemError(Fault.SERVER_BUSY, retry_after=5)
        pool = self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), _settle_in
        )
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work, *arguments)
        except BrokenProcessPool:
            if pool is self._pool:
                self._pool = None
            raise ProblemError(Fault.SERVER_BUSY) from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _settle_in() -> None:
    import numpy  # noqa: F401 - its threads can be limited only once it is loaded

    threadpool_limits(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)
