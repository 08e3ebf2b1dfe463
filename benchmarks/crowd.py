"""Many players on real sockets. They read only what they need, to leave the processor free."""

import asyncio
import gc
import json
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

import msgspec
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.node import Node
from hearts_client import Client
from hearts_client.models import Difficulty

T = TypeVar("T")

AT_ONCE = 8
SHORTEST_MATCH = 55
"""South's moves in four hands, before which no total can reach 100."""


class _View(msgspec.Struct, gc=False):
    hand_no: int
    phase: str
    legal: list[str]


class _State(msgspec.Struct, gc=False):
    """An error has neither field, so it stops the benchmark."""

    seq: int
    view: _View


_read_state = msgspec.json.Decoder(_State).decode


class Sitter:
    def __init__(self, match_id: str, socket: ClientConnection, state: _State) -> None:
        self.match_id, self.socket, self.state = match_id, socket, state

    async def move(self) -> float:
        """Plays the last legal card. Returns the seconds until the answer."""
        view = self.state.view
        move = (
            {"type": "pass", "hand_no": view.hand_no, "cards": view.legal[:3]}
            if view.phase == "passing"
            else {"type": "play", "hand_no": view.hand_no, "card": view.legal[-1]}
        )
        sent = time.perf_counter()
        await self.socket.send(msgspec.json.encode(move), text=True)
        self.state = _read_state(await self.socket.recv(decode=False))
        return time.perf_counter() - sent

    async def hurry(self, moves: int) -> None:
        for _ in range(moves):
            await self.move()

    async def stroll(self, moves: int, pause: float) -> list[float]:
        """Each answer's time counts from when the move was due, so a stall cannot hide itself."""
        first, waits = time.perf_counter() + random.random() * pause, []
        for number in range(moves):
            due = first + number * pause
            await asyncio.sleep(due - time.perf_counter())
            waits.append(max(await self.move(), time.perf_counter() - due))
        return waits


async def sit(node: Node, client: Client, level: Difficulty, match_id: str = "") -> Sitter:
    if not match_id:
        match_id = (await client.create_match(level)).id if node.database_url else "floor"
    return await say_hello(node, client.tokens.access_token if client.tokens else "", match_id)


async def say_hello(node: Node, token: str, match_id: str) -> Sitter:
    address = f"ws{node.url.removeprefix('http')}/api/v1/matches/{match_id}/ws"
    socket = await connect(
        address, proxy=None, compression=None, ping_interval=None, open_timeout=60
    )
    await socket.send(json.dumps({"type": "hello", "token": token}))
    return Sitter(match_id, socket, _read_state(await socket.recv()))


@asynccontextmanager
async def guest_of(node: Node) -> AsyncIterator[Client]:
    async with Client(node.url) as client:
        if node.database_url:
            await client.guest()
        yield client


@asynccontextmanager
async def seated(
    node: Node, client: Client, level: Difficulty, count: int
) -> AsyncIterator[list[Sitter]]:
    sitters = await a_few_at_once(lambda _: sit(node, client, level), count)
    try:
        yield sitters
    finally:
        await a_few_at_once(lambda number: sitters[number].socket.close(), count)


async def a_few_at_once(
    work: Callable[[int], Awaitable[T]], count: int, at_once: int = AT_ONCE
) -> list[T]:
    numbers = iter(range(count))

    async def worker() -> list[T]:
        return [await work(number) for number in numbers]

    return [
        each for part in await asyncio.gather(*(worker() for _ in range(at_once))) for each in part
    ]


async def stroll_together(sitters: list[Sitter], moves: int, pause: float) -> list[float]:
    """Every answer's time, from the quickest to the slowest."""
    # A collection here would be counted as the server's delay.
    gc.disable()
    try:
        parts = await asyncio.gather(*(sitter.stroll(moves, pause) for sitter in sitters))
    finally:
        gc.enable()
    return sorted(wait for part in parts for wait in part)


def p99(ordered: list[float]) -> float:
    return ordered[len(ordered) * 99 // 100]
