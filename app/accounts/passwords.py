"""Argon2, off the event loop and a few at a time, so that sign-ins cannot stall play."""

import asyncio
import os
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from app.web.limits import WAITING_HASHES, Limiter
from app.web.problems import Fault, ProblemError

T = TypeVar("T")

SHORTEST, LONGEST = 8, 256
# OWASP's settings for a small server: 19 MiB and some 30 ms a hash.
_ARGON2 = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def check_password(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise ValueError(f"A password has {SHORTEST} to {LONGEST} characters.")
    return password


def hash_password(password: str) -> str:
    return _ARGON2.hash(_bytes_of(password))


def _matches(hashed: str | None, password: str) -> bool:
    if hashed is None:
        # The same work for an unknown name, so that the time taken tells nothing.
        hash_password(secrets.token_hex())
        return False
    try:
        return _ARGON2.verify(hashed, _bytes_of(password))
    except VerificationError:
        return False


def _bytes_of(password: str) -> bytes:
    return password.encode(errors="surrogatepass")


class Passwords:
    def __init__(self, limiter: Limiter) -> None:
        self._limiter, self._waiting = limiter, 0
        self._pool = ThreadPoolExecutor(max(1, min(4, (os.cpu_count() or 1) - 1)), "argon2")

    async def hash(self, password: str) -> str:
        return await self._in_pool(lambda: hash_password(password))

    async def matches(self, hashed: str | None, password: str) -> bool:
        return await self._in_pool(lambda: _matches(hashed, password))

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    async def _in_pool(self, work: Callable[[], T]) -> T:
        if self._limiter.is_reached(self._waiting, WAITING_HASHES):
            raise ProblemError(Fault.SERVER_BUSY, retry_after=2)
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)
        finally:
            self._waiting -= 1
