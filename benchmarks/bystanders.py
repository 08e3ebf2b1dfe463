"""People who only play on, and how long they wait while others keep the node busy."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Iterable, Sequence
from contextlib import asynccontextmanager
from time import perf_counter
from typing import NamedTuple

from benchmarks.crowd import p99
from benchmarks.hall import CAP_SECONDS, Hall, hall_at
from benchmarks.node import Node
from benchmarks.prepared import Prepared, Stock
from benchmarks.recordings import just_dealt
from benchmarks.rig import Rig
from benchmarks.wire import Answer

TABLES, PAUSE_SECONDS = 1000, 2
QUIET_SECONDS, SHORTEST_WATCH_SECONDS, REST_SECONDS = 6, 1, 1
TARGET_MS, TARGET_TIMES_QUIET = 250, 10


class Watched(NamedTuple):
    seconds: float
    """How long the others took."""
    p99_ms: float
    slowest_ms: float
    story: str


class Bystanders(NamedTuple):
    hall: Hall
    tempo: float
    quiet_ms: float

    @property
    def target_ms(self) -> float:
        return max(TARGET_MS, TARGET_TIMES_QUIET * self.quiet_ms)

    async def watch(self, work: Awaitable[object]) -> Watched:
        """The moves that are due from when the work begins until it ends."""
        await asyncio.sleep(REST_SECONDS * self.tempo)
        troubles, began = self.hall.troubles, perf_counter()
        await work
        seconds = perf_counter() - began
        waits = await self.hall.waits(
            began, began + max(seconds, SHORTEST_WATCH_SECONDS * self.tempo)
        )
        busy_ms = p99(waits) * 1000
        story = (
            f"{busy_ms / self.quiet_ms:.1f} times the quiet {self.quiet_ms:.1f} ms, "
            f"{len(waits):,} moves, {self.hall.troubles - troubles} dropped or refused"
        )
        return Watched(seconds, busy_ms, waits[-1] * 1000, story)


async def bystanders_matches(stock: Stock) -> list[Prepared]:
    return await stock.matches(await stock.people(stock.rig.scaled(TABLES)), just_dealt)


@asynccontextmanager
async def bystanders_at(
    node: Node, rig: Rig, matches: Sequence[Prepared]
) -> AsyncIterator[Bystanders]:
    async with hall_at(node, rig, matches) as hall:
        # Not hurried by the tempo, or their matches would end.
        hall.stroll(PAUSE_SECONDS)
        began = perf_counter() + PAUSE_SECONDS * rig.tempo
        waits = await hall.waits(began, began + QUIET_SECONDS * rig.tempo)
        yield Bystanders(hall, rig.tempo, max(p99(waits) * 1000, 0.1))


async def all_at_once(calls: Iterable[Awaitable[Answer]], failures: Counter[str]) -> None:
    async def note(call: Awaitable[Answer]) -> None:
        try:
            status = (await asyncio.wait_for(call, CAP_SECONDS)).status
        except (OSError, EOFError):
            failures["no answer"] += 1
        else:
            if status >= 400:
                failures[f"got {status}"] += 1

    await asyncio.gather(*map(note, calls))


def describe(failures: Counter[str]) -> str:
    return ", ".join(f"{count} {what}" for what, count in failures.items()) or "no error"
