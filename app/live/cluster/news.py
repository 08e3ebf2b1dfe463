"""Tells the other nodes, through Redis, that a match has moved. Lost news only delays them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import msgspec
from redis import RedisError
from redis.asyncio import Redis

from app.base.logs import log
from app.hearts import Seat
from app.live.frames import Phrase

CHANNEL = "hearts:news"
REDIS_SECONDS = 1
MOST_UNSENT = 10_000


class Item(NamedTuple):
    match_id: str
    said: tuple[Seat, Phrase] | None = None


class News:
    def __init__(self, redis: Redis, node_id: str) -> None:
        self.is_up = False
        self._redis, self._node_id = redis, node_id
        self._unsent: list[Item] = []
        self._has_unsent = asyncio.Event()

    def tell(self, item: Item) -> None:
        if len(self._unsent) < MOST_UNSENT:
            self._unsent.append(item)
            self._has_unsent.set()

    async def publish(self) -> None:
        while await self._has_unsent.wait():
            self._has_unsent.clear()
            items, self._unsent = self._unsent, []
            with suppress(RedisError, OSError):
                await self._redis.publish(CHANNEL, msgspec.json.encode((self._node_id, items)))

    async def listen(self, hear: Callable[[Item], None]) -> None:
        while True:
            try:
                await self._listen(hear)
            except (RedisError, OSError) as fault:
                if self.is_up:
                    log.warning("redis_unavailable", cause=type(fault).__name__)
                self.is_up = False
                await asyncio.sleep(REDIS_SECONDS)

    async def _listen(self, hear: Callable[[Item], None]) -> None:
        async with self._redis.pubsub(ignore_subscribe_messages=True) as channel:
            await channel.subscribe(CHANNEL)
            self.is_up = True
            log.info("redis_connected")
            while True:
                if message := await channel.get_message(timeout=REDIS_SECONDS):
                    for item in self._read(message["data"]):
                        hear(item)

    def _read(self, data: bytes) -> list[Item]:
        try:
            sender, items = msgspec.json.decode(data, type=tuple[str, list[Item]])
        except ValueError:
            return []
        return [] if sender == self._node_id else items
