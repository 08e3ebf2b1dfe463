"""Tables of phones that move at a steady pace, whatever becomes of their node."""

import asyncio
import gc
import random
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from math import inf
from time import perf_counter

from benchmarks.crowd import a_few_at_once
from benchmarks.node import Node
from benchmarks.phone import Network, Phone
from benchmarks.prepared import Prepared
from benchmarks.rig import Rig

SEATED_AT_ONCE = 32
CAP_SECONDS, LOOK_SECONDS = 120, 0.02


class Table:
    """A move's time counts from when it was due, so a stall cannot hide itself."""

    def __init__(self, network: Network, match: Prepared) -> None:
        self.match, self._network = match, network
        self.phones = [Phone(network, match.id, person, self._hear) for person in match.people]
        self.timed: list[tuple[float, float]] = []
        """When each answered move was due, and the seconds from then until its answer."""
        self.due, self._pause, self._until = inf, inf, inf
        self._is_due = self._is_moving = False
        self._seatings = 0
        self._timer: asyncio.TimerHandle | None = None
        self._news = asyncio.Event()

    async def sit(self) -> None:
        for phone in self.phones:
            phone.connect()
        await self._hear_until(lambda: all(phone.is_seated for phone in self.phones))
        self._seatings = self._count_seatings()

    def stroll(self, pause: float, until: float) -> None:
        self._pause, self._until = pause, until
        self._plan(perf_counter() + random.random() * pause)

    async def play_out(self) -> None:
        """Moves at once, and again if it is refused, until the match is over."""
        self._pause = 1
        self._ring()
        await self._hear_until(lambda: self.phones[0].view.phase == "over")

    def close(self) -> None:
        self._plan(inf)
        for phone in self.phones:
            phone.close()

    async def _hear_until(self, is_true: Callable[[], bool]) -> None:
        try:
            async with asyncio.timeout(CAP_SECONDS):
                while not is_true():
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            network = self._network
            raise TimeoutError(
                f"A table waited {CAP_SECONDS} s for its node. "
                f"{network.seated:,} seated in {network.attempts:,} attempts, {network}."
            ) from None

    def _plan(self, due: float) -> None:
        if self._timer:
            self._timer.cancel()
        self.due, self._is_due = due if due < self._until else inf, False
        if self.due < inf:
            self._timer = asyncio.get_running_loop().call_later(due - perf_counter(), self._ring)

    def _ring(self) -> None:
        # A timer can be a little early.
        self.due, self._is_due = min(self.due, perf_counter()), True
        self._move()

    def _move(self) -> None:
        seq = max(phone.seq for phone in self.phones)
        for phone in self.phones:
            if phone.is_seated and phone.seq == seq and phone.view.legal:
                self._is_due, self._is_moving = False, True
                phone.move()
                return

    def _hear(self, is_answer: bool) -> None:
        self._news.set()
        if is_answer:
            self._is_moving = False
            self.timed.append((self.due, perf_counter() - self.due))
            self._plan(self.due + self._pause if self.phones[0].view.phase != "over" else inf)
        if self._is_moving or self.due == inf:
            return
        if (seatings := self._count_seatings()) > self._seatings:
            # Nobody makes up for the moves that they missed while they had no connection.
            self._seatings = seatings
            self.stroll(self._pause, self._until)
        elif self._is_due:
            self._move()

    def _count_seatings(self) -> int:
        return sum(phone.seatings for phone in self.phones)


class Hall:
    def __init__(self, network: Network, matches: Sequence[Prepared]) -> None:
        self.network, self.tables = network, [Table(network, match) for match in matches]
        self.size = sum(len(match.people) for match in matches)

    @property
    def troubles(self) -> int:
        return self.network.dropped + self.network.errors.total()

    def describe_troubles(self) -> str:
        return str(self.network)

    def stroll(self, pause: float, seconds: float = inf) -> None:
        """From now on each table makes a move every `pause` seconds."""
        until = perf_counter() + seconds
        for table in self.tables:
            table.stroll(pause, until)

    async def play_out(self) -> None:
        await asyncio.gather(*(table.play_out() for table in self.tables))

    async def seconds_until_seated(self) -> float:
        """Gives up at `CAP_SECONDS`."""
        return await seconds_until(lambda: self.network.seated == self.size)

    async def waits(self, since: float, until: float, cap: float = CAP_SECONDS) -> list[float]:
        """Of the moves that were due in that time, from the quickest to the slowest.

        One that has no answer after `cap` more seconds counts with its time so far.
        """
        await seconds_until(lambda: all(table.due >= until for table in self.tables), cap)
        timed = [each for table in self.tables for each in table.timed]
        timed += [(table.due, perf_counter() - table.due) for table in self.tables]
        return sorted(wait for due, wait in timed if since <= due < until) or [0]


@asynccontextmanager
async def hall_at(node: Node, rig: Rig, matches: Sequence[Prepared]) -> AsyncIterator[Hall]:
    """Seats everyone, a few at a time."""
    hall = Hall(Network(node.port, rig.tempo), matches)
    # A collection here would be counted as the server's delay.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        await a_few_at_once(lambda number: hall.tables[number].sit(), len(matches), SEATED_AT_ONCE)
        yield hall
    finally:
        for table in hall.tables:
            table.close()
        if was_collecting:
            gc.enable()


async def seconds_until(is_true: Callable[[], bool], cap: float = CAP_SECONDS) -> float:
    began = perf_counter()
    while not is_true() and perf_counter() - began < cap:  # noqa: ASYNC110
        await asyncio.sleep(LOOK_SECONDS)
    return perf_counter() - began
