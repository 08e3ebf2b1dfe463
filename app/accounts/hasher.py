"""Hashes passwords off the event loop and a few at a time, so that sign-ins cannot stall play."""

import asyncio
import math
import os
import sys
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from app.accounts.passwords import hash_password, verify_password
from app.base.lanes import Lane, require_client
from app.web import limits

T = TypeVar("T")

_THREADS = max(1, min(4, (os.cpu_count() or 1) - 1))
_NICENESS = 5
"""A quarter of a core that the event loop wants too. Less, and a busy machine signs nobody in."""


class Hasher:
    def __init__(self, limiter: limits.Limiter) -> None:
        self._pool = ThreadPoolExecutor(_THREADS, "argon2", _give_way)
        self._places = Lane("sign-ins", limits.WAITING_HASHES, 0 if limiter.is_on else math.inf)
        self._waiting_an_address = limits.WAITING_HASHES_AN_ADDRESS if limiter.is_on else math.inf
        self._addresses: WeakValueDictionary[str, Lane] = WeakValueDictionary()
        self._threads = Lane("hashes", _THREADS)

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[None]:
        """Hold one to hash. Addresses take turns, so a crowd at one holds up nobody at another."""
        # One more than the threads, so that none of them idles between two turns.
        new_lane = Lane("hashes", _THREADS + 1, self._waiting_an_address)
        async with self._places, self._addresses.setdefault(address, new_lane):
            yield

    async def hash(self, password: str) -> str:
        return await self._in_thread(lambda: hash_password(password))

    async def verify(self, hashed: str | None, typed: str) -> str | None:
        return await self._in_thread(lambda: verify_password(hashed, typed))

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    async def _in_thread(self, work: Callable[[], T]) -> T:
        async with self._threads:
            await require_client()
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)


def _give_way() -> None:
    # Elsewhere a priority is the whole process's.
    if sys.platform == "linux":
        os.nice(_NICENESS)
