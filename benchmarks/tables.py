"""What live tables cost: processor time, memory and answer times."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from math import ceil
from statistics import median

from benchmarks import crowd
from benchmarks.crowd import guest_of, p99, seated
from benchmarks.node import Node, floor, server
from benchmarks.report import Result
from benchmarks.rig import Rig
from benchmarks.wire import call
from hearts_client import Client
from hearts_client.models import Difficulty

Run = tuple[Node, Difficulty]

BUSY_TABLES, ROUNDS, MOVES_A_TURN = 400, 3, 11
MANY_TABLES, PAUSE_SECONDS, STROLLED_MOVES = 10_000, 5, 12
SOAKED_MATCHES, SOAK_PARTS, SOAK_TABLES = 20_000, 10, 100


async def cpu(rig: Rig) -> AsyncIterator[Result]:
    count = rig.scaled(BUSY_TABLES)
    with floor() as bare, server(rig) as node:
        runs: list[Run] = [(bare, "easy"), (node, "normal"), (node, "expert")]
        rounds = [await _microseconds_a_move(runs, count) for _ in range(ceil(ROUNDS * rig.tempo))]
    least, normal, expert = map(median, zip(*rounds, strict=True))
    for level, cost, target in (("Normal", normal, 4.5), ("Expert", expert, 7.5)):
        basis = f"{cost:.0f} µs, floor {least:.0f} µs, {count} tables"
        yield Result(f"CPU a move, {level}", cost / least, "floors", target, basis)


async def _microseconds_a_move(runs: list[Run], count: int) -> list[float]:
    """The runs take short turns, so that a change in the machine's speed falls on all alike."""
    seconds = [0.0] * len(runs)
    async with AsyncExitStack() as stack:
        crowds = []
        for node, level in runs:
            client = await stack.enter_async_context(guest_of(node))
            crowds.append(await stack.enter_async_context(seated(node, client, level, count)))
        for _ in range(crowd.SHORTEST_MATCH // MOVES_A_TURN):
            for place, (node, _level) in enumerate(runs):
                before = node.cpu_seconds
                await asyncio.gather(*(sitter.hurry(MOVES_A_TURN) for sitter in crowds[place]))
                seconds[place] += node.cpu_seconds - before
    return [max(each, 0.01) / count / crowd.SHORTEST_MATCH * 1e6 for each in seconds]


async def many(rig: Rig) -> AsyncIterator[Result]:
    count, pause = rig.scaled(MANY_TABLES), PAUSE_SECONDS * rig.tempo
    with floor() as bare:
        least_kib, least_waits, _, _ = await _hold(bare, count, pause)
    with server(rig) as node:
        kib, waits, lost, load = await _hold(node, count, pause)
    basis = f"{kib / least_kib:.2f} floors of {least_kib:.1f} KiB"
    yield Result("Memory a connected table", kib, "KiB", 60, basis)
    yield Result(
        f"Moves lost, {count:,} tables", lost, "moves", 0, f"{len(waits):,} moves, no error"
    )
    basis = f"median {median(waits) * 1000:.1f} ms, floor's 99% {p99(least_waits) * 1000:.1f} ms"
    yield Result(f"99% answered within, {count:,} tables", p99(waits) * 1000, "ms", 100, basis)
    yield Result(f"Load, {count:,} tables", load, "of the plan", None, "as `hearts_load` gave it")


async def _hold(node: Node, count: int, pause: float) -> tuple[float, list[float], int, float]:
    async with guest_of(node) as client:
        async with seated(node, client, "normal", 10) as warming:
            await asyncio.gather(*(sitter.hurry(crowd.SHORTEST_MATCH) for sitter in warming))
        before = node.kib
        async with seated(node, client, "normal", count) as sitters:
            waits = await crowd.stroll_together(sitters, STROLLED_MOVES, pause)
            kib = max(node.kib - before, 1) / count
            metrics = (await call(node.port, "GET /metrics")).body.decode()
            found = re.search(r"^hearts_load (.+)", metrics, re.MULTILINE)

        async def is_lost(number: int) -> bool:
            again = await crowd.sit(node, client, "normal", sitters[number].match_id)
            await again.socket.close()
            return again.state != sitters[number].state

        lost = sum(await crowd.a_few_at_once(is_lost, count))
        return kib, waits, lost, float(found[1]) if found else 0


async def soak(rig: Rig) -> AsyncIterator[Result]:
    part, sizes = rig.scaled(SOAKED_MATCHES) // SOAK_PARTS, []
    with server(rig) as node:
        for _ in range(SOAK_PARTS):
            async with guest_of(node) as client:
                await _play_matches(node, client, part)
            sizes.append(node.kib / 1024)
        each = node.cpu_seconds / part / SOAK_PARTS * 1000
    course = " ".join(f"{size:.0f}" for size in sizes)
    basis = f"MiB after each tenth: {course}; {each:.0f} ms of CPU a match"
    yield Result(
        f"Memory over {part * SOAK_PARTS:,} matches",
        sizes[-1] / sizes[0],
        "of the first",
        1.1,
        basis,
    )


async def _play_matches(node: Node, client: Client, count: int) -> None:
    async def play(_number: int) -> None:
        sitter = await crowd.sit(node, client, "normal")
        while sitter.state.view.legal:
            await sitter.move()
        await sitter.socket.close()

    await crowd.a_few_at_once(play, count, SOAK_TABLES)
