"""Replays whole matches in a second process, since they would stall the tables if done here."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Self, TypeVar, TypeVarTuple

from app.base.lanes import Lane
from app.base.logs import log
from app.matches.worker_process import ProcessLostError, WorkerProcess, spawn
from app.web.limits import WAITING_REPLAYS, Limiter
from app.web.problems import Fault, ProblemError

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

AT_ONCE = 2
"""One runs and one is ready, so that the process never waits for a busy event loop."""
LONGEST_WAIT_SECONDS = 8
TRIES = 2
TICK_SECONDS = 1
ANSWER_TICKS, START_TICKS = 5, 30
"""Patience is counted in ticks, so that a pause of the whole node is not blamed on the process."""


class Worker:
    """Inside `async with`, it keeps a process ready, and replaces one that dies or falls silent.

    `repertoire` is what will be run, which each new process imports before it is needed.
    """

    def __init__(
        self,
        limiter: Limiter,
        repertoire: Sequence[Callable[..., object]],
        process: WorkerProcess | None = None,
    ) -> None:
        bounds = (WAITING_REPLAYS - AT_ONCE, LONGEST_WAIT_SECONDS) if limiter.is_on else ()
        self._lane, self._repertoire = Lane("replays", AT_ONCE, *bounds), repertoire
        self._process, self._patience = process or spawn(), START_TICKS
        self._is_closed = False

    async def __aenter__(self) -> Self:
        await self._check()
        self._watching = asyncio.create_task(self._watch())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._is_closed = True
        self._watching.cancel()
        await asyncio.wait([asyncio.wrap_future(self._process.kill()), self._watching])

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """`work` must be pure, since it is done again if its process is lost."""
        async with self._lane:
            for _ in range(TRIES):
                process = self._process
                try:
                    result: T = await process.call(work, *arguments)
                except ProcessLostError:
                    self._replace(process, "died")
                else:
                    return result
        raise ProblemError(Fault.SERVER_BUSY, retry_after=5)

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            await self._check()

    async def _check(self) -> None:
        process = self._process
        probe = asyncio.create_task(self._probe(process))
        try:
            for _ in range(self._patience):
                await asyncio.wait([probe], timeout=TICK_SECONDS)
                if probe.done():
                    return
            self._replace(process, "silent")
        finally:
            probe.cancel()

    async def _probe(self, process: WorkerProcess) -> None:
        try:
            # To be handed a function, the process must import its module.
            await process.call(len, self._repertoire)
        except ProcessLostError:
            self._replace(process, "died")
        if process is self._process:
            self._patience = ANSWER_TICKS

    def _replace(self, process: WorkerProcess, cause: str) -> None:
        if self._is_closed or process is not self._process:
            return
        process.kill()
        log.error("worker_lost", cause=cause, pid=process.pid)
        try:
            self._process, self._patience = spawn(), START_TICKS
        except OSError as error:
            log.error("worker_not_started", cause=error.strerror)
