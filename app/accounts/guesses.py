"""Slows the guessing of an account's password, and leaves its owner a way in."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple, TypeVar

from app.accounts.hasher import Hasher
from app.web import limits
from app.web.limits import Allowance
from app.web.problems import ProblemError

T = TypeVar("T")
Guess = Callable[[], Awaitable[T | None]]
"""Tries a password in a turn of the hasher, and gives None if it is wrong."""


class _SlowLane(NamedTuple):
    turn: asyncio.Lock
    addresses: set[str]


class Guesses:
    def __init__(self, limiter: limits.Limiter, hasher: Hasher) -> None:
        self._limiter, self._hasher = limiter, hasher
        self._slow_lanes: dict[str, _SlowLane] = {}

    async def admit(self, address: str) -> None:
        """Refuses an address that is past a limit, before any work is done for it."""
        await self._limiter.require_left(
            (limits.FAILED_SIGN_INS_AN_ADDRESS, address), (limits.SIGN_INS_AN_ADDRESS, address)
        )

    async def count_wrong_code(self, address: str) -> None:
        await self._limiter.spend(limits.FAILED_SIGN_INS_AN_ADDRESS, address)

    async def counted(self, guess: Guess[T], key: str, address: str, is_known: bool) -> T | None:
        """Counts a guess if it is wrong. Strangers cannot use up a known address's guesses."""
        at_any_account = (limits.FAILED_SIGN_INS_AN_ADDRESS, address)
        at_this_one = [(limits.GUESSES_AN_ADDRESS, f"{key}@{address}")]
        if not is_known:
            at_this_one.append((limits.GUESSES_BY_STRANGERS, key))
        try:
            await self._limiter.require_left(*at_this_one)
            return await self._try(guess, address, *at_this_one, at_any_account)
        except ProblemError as too_many:
            await self._limiter.require_left(at_any_account)
            async with self._slow_lane(at_this_one[-1][1], address, too_many):
                if (found := await self._try(guess, address, at_any_account)) is None:
                    raise
                return found

    async def _try(self, guess: Guess[T], address: str, *allowances: Allowance) -> T | None:
        async with self._hasher.turn(address):
            # Those ahead in the queue may have used them up.
            await self._limiter.require_left(*allowances)
            found = await guess()
            await self._limiter.count_guess(found is not None, *allowances)
            return found

    @asynccontextmanager
    async def _slow_lane(
        self, who: str, address: str, too_many: ProblemError
    ) -> AsyncIterator[None]:
        """Past the limit, addresses take turns at one slow guess each."""
        turn, addresses = self._slow_lanes.setdefault(who, _SlowLane(asyncio.Lock(), set()))
        if address in addresses or len(addresses) >= limits.SLOW_GUESSERS:
            raise too_many
        addresses.add(address)
        try:
            async with turn:
                await asyncio.sleep(limits.SLOW_GUESS_SECONDS)
                yield
        finally:
            addresses.remove(address)
            if not addresses:
                del self._slow_lanes[who]
