"""Tells the other nodes, through Redis, that a match has moved. Lost news only delays them."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

import msgspec
from redis import RedisError
from redis import TimeoutError as RedisTimeoutError
from redis.asyncio import Redis

from app.base.logs import log
from app.hearts import Seat
from app.live.clock import Timing
from app.live.frames import Phrase

CHANNEL = "hearts:news"
REDIS_SECONDS = 1
UNANSWERED_PINGS = 3
MOST_UNSENT = 10_000


class Item(NamedTuple):
    match_id: str
    said: tuple[Seat, Phrase] | None = None
    timing: Timing | None = None


class News:
    def __init__(self, redis: Redis, node_id: str) -> None:
        self.is_up = False
        self._redis, self._node_id = redis, node_id
        self._unsent: list[Item] = []
        self._has_unsent = asyncio.Event()
        self._logged: set[type[Exception]] = set()

    def tell(self, item: Item) -> None:
        if len(self._unsent) < MOST_UNSENT:
            self._unsent.append(item)
            self._has_unsent.set()

    async def publish(self) -> None:
        while _goes_on() and await self._has_unsent.wait():
            self._has_unsent.clear()
            items, self._unsent = self._unsent, []
            try:
                await self._redis.publish(CHANNEL, msgspec.json.encode((self._node_id, items)))
            except (RedisError, OSError) as fault:
                self._log_once(fault)

    async def listen(self, hear: Callable[[Item], None]) -> None:
        while _goes_on():
            try:
                await self._listen(hear)
            except (RedisError, OSError) as fault:
                self._log_once(fault)
                self.is_up = False
                await asyncio.sleep(REDIS_SECONDS)

    async def _listen(self, hear: Callable[[Item], None]) -> None:
        async with self._redis.pubsub() as channel:
            await channel.subscribe(CHANNEL)
            pings = 0
            while _goes_on():
                if pings > UNANSWERED_PINGS:
                    raise RedisTimeoutError("Redis does not answer")
                message = await channel.get_message(timeout=REDIS_SECONDS)
                pings = 0 if message else pings + 1
                if not message:
                    # A dead connection is as quiet as one with no news.
                    await channel.ping()
                elif message["type"] == "message":
                    for item in self._read(message["data"]):
                        hear(item)
                elif message["type"] == "subscribe":
                    self.is_up = True
                    self._logged.clear()
                    log.info("redis_connected")

    def _log_once(self, fault: Exception) -> None:
        """Each kind of fault once, until Redis is back."""
        if type(fault) not in self._logged:
            self._logged.add(type(fault))
            cause = f"{type(fault).__name__}: {fault}"
            # Redis quotes a command that it does not know, and the first holds the password.
            log.warning("redis_unavailable", cause=cause.partition(", with args")[0])

    def _read(self, data: bytes) -> list[Item]:
        try:
            sender, items = msgspec.json.decode(data, type=tuple[str, list[Item]])
        except ValueError:
            return []
        return [] if sender == self._node_id else items


def _goes_on() -> bool:
    """On Python 3.11, redis-py loses a cancellation that comes just as it has written."""
    task = asyncio.current_task()
    return not (task and task.cancelling())
