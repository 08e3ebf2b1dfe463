"""What it costs a node to make a match and seat its player."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import closing
from statistics import median

from benchmarks import crowd
from benchmarks.node import Node, floor, server
from benchmarks.prepared import Person, empty_stock
from benchmarks.recordings import LEVEL
from benchmarks.report import Result
from benchmarks.rig import Rig
from benchmarks.wire import Http

A_TURN, TURNS = 300, 5
SETTLING_SECONDS = 0.2


async def seating(rig: Rig) -> AsyncIterator[Result]:
    count = rig.scaled(A_TURN)
    async with empty_stock(rig) as stock:
        groups = [await stock.people(count) for _ in range(1 + TURNS)]
        with floor() as bare, server(stock.rig) as node:
            # The two take short turns, so that a change in the machine's speed falls on both alike.
            _warming, *turns = [
                [await _microseconds_each(each, rig, people) for each in (bare, node)]
                for people in groups
            ]
    least, cost = map(median, zip(*turns, strict=True))
    basis = f"{cost:,.0f} µs, floor {least:,.0f} µs, {TURNS} turns of {count} guests"
    yield Result("CPU to make a match and say hello", cost / least, "floors", 4, basis)


async def _microseconds_each(node: Node, rig: Rig, people: Sequence[Person]) -> float:
    queue = iter(people)

    async def seat_some() -> None:
        with closing(await Http.to(node.port)) as http:
            for person in queue:
                form, key = {"difficulty": LEVEL}, secrets.token_hex(16)
                made = await http.call("POST /api/v1/matches", person.token, form, key)
                sitter = await crowd.say_hello(node, person.token, made.json()["id"])
                await sitter.socket.close()

    before = node.cpu_seconds
    await asyncio.gather(*(seat_some() for _ in range(crowd.AT_ONCE)))
    # What a node does after a socket has closed counts too.
    await asyncio.sleep(SETTLING_SECONDS * rig.tempo)
    return max(node.cpu_seconds - before, 0.01) / len(people) * 1e6
