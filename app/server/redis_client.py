"""Opens the connection to Redis."""

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from app.live.cluster.news import REDIS_SECONDS
from app.settings import Settings


def redis_client(settings: Settings) -> Redis | None:
    """A client that gives up at once, since nothing may wait for Redis."""
    if not settings.redis_url:
        return None
    redis: Redis = Redis.from_url(
        settings.redis_url.get_secret_value(),
        socket_timeout=REDIS_SECONDS,
        socket_connect_timeout=REDIS_SECONDS,
        retry=Retry(NoBackoff(), 1),
    )
    return redis
