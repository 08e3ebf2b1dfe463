"""Opens the connections to Redis."""

import time

import redis.exceptions
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from app.live.cluster.news import REDIS_SECONDS
from app.settings import Settings

REDIS_POOL = 16


class _Pool(BlockingConnectionPool):
    """Callers queue for as long as Redis answers, and all give up together once it is silent."""

    _silent_until = 0.0

    async def ensure_connection(self, connection: AbstractConnection) -> None:
        if not connection.is_connected and time.monotonic() < self._silent_until:
            raise redis.exceptions.TimeoutError("Redis does not answer")
        try:
            await super().ensure_connection(connection)
        except redis.exceptions.TimeoutError:
            self._silent_until = time.monotonic() + REDIS_SECONDS
            raise


def redis_client(settings: Settings) -> Redis | None:
    if not settings.redis_url:
        return None
    pool = _Pool.from_url(
        settings.redis_url.get_secret_value(),
        max_connections=REDIS_POOL,
        timeout=None,
        socket_timeout=REDIS_SECONDS,
        socket_connect_timeout=REDIS_SECONDS,
        retry=Retry(NoBackoff(), 1),
    )
    return Redis.from_pool(pool)
