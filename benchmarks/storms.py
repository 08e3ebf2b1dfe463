"""Every phone of a node comes back at once, after a restart or to another node."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from math import inf
from time import perf_counter
from typing import NamedTuple

from benchmarks.crowd import p99
from benchmarks.hall import CAP_SECONDS, LOOK_SECONDS, hall_at, seconds_until
from benchmarks.node import Node, floor, server, steady_port
from benchmarks.phone import ANSWER_SECONDS
from benchmarks.prepared import Prepared, empty_stock
from benchmarks.recordings import in_mid_match
from benchmarks.report import Result, not_measured
from benchmarks.rig import Rig
from benchmarks.wire import Http

TABLES, TABLES_A_PEER, PAUSE_SECONDS = 10_000, 3000, 5


class _Storm(NamedTuple):
    stopping: float
    outage: float
    """The seconds from the signal to stop until the port was open again."""
    seconds: float
    seated: int
    story: str


async def restart(rig: Rig) -> AsyncIterator[Result]:
    """First with phones that only come back, and then with phones that also play on."""
    count = rig.scaled(TABLES)
    async with empty_stock(rig) as stock:
        matches = await stock.matches(await stock.people(count), in_mid_match)
        storms = await _restarts(partial(server, stock.rig), rig, matches, [0, 0])
    floors = await _restarts(floor, rig, matches, [storm.outage for storm in storms])
    for how, storm, least in zip(("", ", playing on"), storms, floors, strict=True):
        is_whole, what = storm.seated == count, f"after a restart{how}"
        outcome = "" if is_whole else f"GAVE UP with {storm.seated:,} seated after "
        basis = (
            f"{outcome}{storm.seconds:.1f} s, floor {least.seconds:.1f} s; down for "
            f"{storm.outage:.1f} s, of which {storm.stopping:.1f} s stopping"
        )
        ratio = storm.seconds / least.seconds if is_whole else inf
        yield Result(f"All {count:,} seated {what}", ratio, "floors", 3, basis)
        basis = f"Node: {storm.story}. Floor: {least.story}."
        yield Result(f"Not seated {what}", count - storm.seated, "phones", 0, basis)


async def _restarts(
    start: Callable[[int], AbstractContextManager[Node]],
    rig: Rig,
    matches: Sequence[Prepared],
    least_outages: Sequence[float],
) -> list[_Storm]:
    """The longer an outage, the more the retries are spread, so the floor's lasts as long."""

    async def replace(node: Node, least_outage: float) -> tuple[Node, _Storm]:
        network.port, signalled = None, perf_counter()
        await asyncio.to_thread(node.stop)
        stopping = perf_counter() - signalled
        starting = asyncio.create_task(asyncio.to_thread(nodes.enter_context, start(port)))
        while not starting.done() and not await _is_open(port):  # noqa: ASYNC110
            await asyncio.sleep(LOOK_SECONDS)
        await asyncio.sleep(signalled + least_outage * rig.tempo - perf_counter())

        network.port, opened = port, perf_counter()
        network.attempts = network.dropped = 0
        seconds = await hall.seconds_until_seated()
        seated, node = network.seated, await starting
        story = f"{network.attempts:,} attempts, {hall.describe_troubles()}"
        if answered := [w for table in hall.tables for due, w in table.timed if due >= opened]:
            story += f", moves' p99 {p99(sorted(answered)) * 1000:,.0f} ms"
        return node, _Storm(stopping, opened - signalled, seconds, seated, story)

    port, pause = steady_port(), PAUSE_SECONDS * rig.tempo
    with ExitStack() as nodes:
        node = nodes.enter_context(start(port))
        async with hall_at(node, rig, matches) as hall:
            network = hall.network
            node, quiet = await replace(node, least_outages[0])
            hall.stroll(pause)
            await asyncio.sleep(pause)
            _, busy = await replace(node, least_outages[1])
            return [quiet, busy]


async def _is_open(port: int) -> bool:
    try:
        (await Http.to(port)).close()
    except OSError:
        return False
    return True


async def failover(rig: Rig) -> AsyncIterator[Result]:
    if not rig.redis_url:
        yield not_measured("Seated after a failover", "two nodes need --redis-url")
        return
    count, pause = rig.scaled(TABLES_A_PEER), PAUSE_SECONDS * rig.tempo
    async with empty_stock(rig) as stock:
        matches = await stock.matches(await stock.people(2 * count), in_mid_match)
        with server(stock.rig) as dying, server(stock.rig) as living:
            async with (
                hall_at(dying, rig, matches[:count]) as movers,
                hall_at(living, rig, matches[count:]) as stayers,
            ):
                movers.stroll(pause)
                stayers.stroll(pause)
                await asyncio.sleep(pause)
                dying.process.kill()
                movers.network.port, killed = living.port, perf_counter()
                seconds = await seconds_until(lambda: movers.network.dropped >= count)
                seconds += await movers.seconds_until_seated()
                unseated = count - movers.network.seated
                # Long enough for the other node's silence to be noticed.
                await asyncio.sleep(ANSWER_SECONDS * rig.tempo)
                waits = await stayers.waits(killed, perf_counter(), 2 * ANSWER_SECONDS)
    basis = f"gave up at {CAP_SECONDS} s" if unseated else f"{count:,} phones"
    yield Result("Seated after a failover", seconds, "s", None, basis)
    basis = f"{movers.network.attempts - count:,} attempts; with the kill, "
    yield Result(
        "Not seated after a failover", unseated, "phones", 0, basis + movers.describe_troubles()
    )
    basis = f"{stayers.describe_troubles()}; their p99 {p99(waits) * 1000:,.0f} ms"
    yield Result(f"Dropped or refused, of the {count:,} there", stayers.troubles, "times", 0, basis)
