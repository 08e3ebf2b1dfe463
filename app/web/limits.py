"""Every limit on a size, a rate or a count, and the counters that enforce the rates."""

import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from hashlib import sha256
from typing import NamedTuple

from redis import RedisError
from redis.asyncio import Redis

from app.web.problems import Fault, ProblemError

BODY_BYTES = 256 * 1024
HEADER_BYTES, SOCKET_HEADERS = 32 * 1024, 2048
HEADER_SECONDS, BODY_SECONDS = 30, 30
NESTING = 32
PORTAL_TOKEN_BYTES, KEY_SET_BYTES = 32 * 1024, 256 * 1024
KEY_FETCH_BURST, KEY_FETCH_EVERY_SECONDS = 3, 5
FRAME_BYTES = 16 * 1024
FRAME_BURST, FRAMES_A_SECOND = 300, 60
PHRASE_BURST, PHRASES_A_SECOND = 4, 0.5
UNSENT_FRAMES = 128
SOCKETS_A_USER, SOCKETS_AN_ADDRESS = 20, 5000
UNFINISHED_MATCHES = 30
RANKED_MATCHES_A_DAY = 100
GUESTS_JOINED_A_DAY = 5
TICKETS_A_DAY = 20
OFFLINE_WINS_A_DAY = 60
SLOW_GUESS_SECONDS, SLOW_GUESSERS = 1, 10
WAITING_HASHES, WAITING_HASHES_AN_ADDRESS = 1000, 600
WAITING_REPLAYS, WAITING_PRICINGS = 200, 50

WINDOW_SECONDS = 60
_REDIS_REST_SECONDS = 5


class Rate(NamedTuple):
    name: str
    a_minute: int
    is_shared: bool = True
    """Whether all nodes count together, at the price of a trip to Redis."""


Allowance = tuple[Rate, str]
"""A rate, and whose it is."""

# A mobile carrier puts thousands of players behind one address.
REQUESTS_AN_ADDRESS = Rate("address", 12_000, is_shared=False)
REQUESTS_A_USER = Rate("user", 600, is_shared=False)
# A class of 300 can do each of these at once, and then again because its answers were lost.
GUESTS_AN_ADDRESS = Rate("guests", 600)
ACCOUNTS_AN_ADDRESS = Rate("accounts", 600)
SIGN_INS_AN_ADDRESS = Rate("sign-ins", 1500)
# Not by address: the portal vouches for each, and a whole school may come at once.
PORTAL_SIGN_INS_A_USER = Rate("portal", 120)
# Only wrong ones count against these.
FAILED_SIGN_INS_AN_ADDRESS = Rate("failed-sign-ins", 300)
GUESSES_AN_ADDRESS = Rate("guesses", 10)
GUESSES_BY_STRANGERS = Rate("strangers", 30)
WRONG_CODES_A_USER = Rate("codes", 10)
WRONG_CODES_AN_ADDRESS = Rate("address-codes", 120)

SPARE_TICKETS_A_USER = Rate("spares", 5, is_shared=False)
REPLAYS_A_USER = Rate("replays", 60)
SHARED_REPLAYS_AN_ADDRESS = Rate("shared-replays", 300)
PRICINGS_A_USER = Rate("pricings", 60)
RESULTS_A_USER = Rate("results", 120)
"""Those that are replayed: a day's offline wins, and as many losses."""


class Bucket:
    """Allows a burst, and then a steady rate."""

    def __init__(self, burst: int, a_second: float) -> None:
        self._burst, self._a_second = burst, a_second
        self._left, self._taken_at = float(burst), time.monotonic()

    def take(self) -> bool:
        moment = time.monotonic()
        left = min(self._burst, self._left + (moment - self._taken_at) * self._a_second)
        self._left, self._taken_at = left - (left >= 1), moment
        return left >= 1


class Limiter:
    """Counts by the minute. Without Redis, or while it is away, each node counts for itself.

    The `limits` package is not used because its memory store rescans all its keys as it counts.
    """

    def __init__(self, is_on: bool, redis: Redis | None = None) -> None:
        self.is_on, self._redis = is_on, redis
        self._window, self._redis_rests_until = 0, 0.0
        self._counts: Counter[tuple[str, str]] = Counter()

    def is_reached(self, count: int | None, limit: int) -> bool:
        return self.is_on and (count or 0) >= limit

    async def spend(self, rate: Rate, who: str, amount: int = 1) -> int:
        """A refusal spends nothing. Returns the window, for a refund."""
        window = _window()
        if self.is_on and await self._add(window, rate, who, amount) > rate.a_minute:
            await self.refund(window, rate, who, amount)
            raise _refusal()
        return window

    async def refund(self, window: int, rate: Rate, who: str, amount: int = 1) -> None:
        if self.is_on and amount and window == _window():
            await self._add(window, rate, who, -amount)

    @asynccontextmanager
    async def spending(self, *allowances: Allowance) -> AsyncIterator[None]:
        """Spends one of each, and gives them back unless the work is done."""
        async with AsyncExitStack() as refunds:
            for rate, who in allowances:
                refunds.push_async_callback(self.refund, await self.spend(rate, who), rate, who)
            yield
            refunds.pop_all()

    async def require_left(self, *allowances: Allowance) -> None:
        for rate, who in allowances:
            if self.is_on and await self._add(_window(), rate, who, 0) >= rate.a_minute:
                raise _refusal()

    async def count_guess(self, is_right: bool, *allowances: Allowance) -> None:
        """For limits on wrong guesses. Call it once the verdict is known, and before it is told.

        Past the limit a right guess is refused like a wrong one, so guessing in parallel gains
        nothing. Right ones are never counted, so any number may come at once.
        """
        if is_right:
            await self.require_left(*allowances)
        else:
            async with self.spending(*allowances):
                pass

    async def _add(self, window: int, rate: Rate, who: str, amount: int) -> int:
        if window != self._window:
            self._window, self._counts = window, Counter()
        self._counts[rate.name, who] += amount
        count = self._counts[rate.name, who]
        if self._redis and rate.is_shared and time.monotonic() > self._redis_rests_until:
            key = f"hearts:rate:{window}:{rate.name}:{sha256(who.encode()).hexdigest()[:32]}"
            with suppress(RedisError, OSError):
                steps = self._redis.pipeline()
                steps.incrby(key, amount)
                steps.expire(key, 2 * WINDOW_SECONDS)
                return max(count, int((await steps.execute())[0]))
            self._redis_rests_until = time.monotonic() + _REDIS_REST_SECONDS
        return count


def _window() -> int:
    return int(time.time() // WINDOW_SECONDS)


def _refusal() -> ProblemError:
    wait = WINDOW_SECONDS - time.time() % WINDOW_SECONDS
    return ProblemError(Fault.RATE_LIMITED, retry_after=wait)
