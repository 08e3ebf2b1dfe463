"""Slows the guessing of an account's password, and leaves its owner a way in."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from app.web import limits
from app.web.problems import ProblemError


class _Lane(NamedTuple):
    turn: asyncio.Lock
    addresses: set[str]


class Guesses:
    def __init__(self, limiter: limits.Limiter) -> None:
        self._limiter = limiter
        self._lanes: dict[str, _Lane] = {}

    @asynccontextmanager
    async def counted(self, key: str, address: str, is_known: bool) -> AsyncIterator[None]:
        """Counts a guess unless it is right. Strangers cannot use up a known address's guesses."""
        rates = [(limits.GUESSES_AN_ADDRESS, f"{key}@{address}")]
        if not is_known:
            rates.append((limits.GUESSES_BY_STRANGERS, key))
        try:
            windows = [await self._limiter.spend(rate, who) for rate, who in rates]
        except ProblemError as too_many:
            async with self._slow_lane(rates[-1][1], address, too_many):
                yield
            return
        yield
        for window, (rate, who) in zip(windows, rates, strict=True):
            await self._limiter.refund(window, rate, who)

    @asynccontextmanager
    async def _slow_lane(
        self, who: str, address: str, too_many: ProblemError
    ) -> AsyncIterator[None]:
        """Past the limit, addresses take turns at one slow guess each."""
        turn, addresses = self._lanes.setdefault(who, _Lane(asyncio.Lock(), set()))
        if address in addresses or len(addresses) >= limits.SLOW_GUESSERS:
            raise too_many
        addresses.add(address)
        try:
            async with turn:
                await asyncio.sleep(limits.SLOW_GUESS_SECONDS)
                yield
        except ProblemError:
            raise too_many from None
        finally:
            addresses.remove(address)
            if not addresses:
                del self._lanes[who]
