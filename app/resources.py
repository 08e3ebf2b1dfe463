"""Builds everything that a running node owns, and takes it down in order."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import TypedDict

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from app.accounts.passwords import Passwords
from app.accounts.service import Accounts
from app.accounts.sessions import Sessions
from app.coach.service import Coach
from app.operations.health import Health
from app.ranking.standings import follow_timezone
from app.settings import Settings
from app.storage.database import Database
from app.storage.writer import Writer
from app.sync.service import Sync
from app.tables.bot_pool import BotPool
from app.tables.cluster import Cluster
from app.tables.game import Services
from app.tables.hall import Hall
from app.tables.lobby import Lobby
from app.tables.news import REDIS_SECONDS, News
from app.tables.presence import Presence
from app.tables.socket import Door
from app.tables.watch import keep_watch
from app.web.limits import Limiter
from app.workers import Worker


class Resources(TypedDict):
    settings: Settings
    database: Database
    limiter: Limiter
    health: Health
    sessions: Sessions
    accounts: Accounts
    lobby: Lobby
    door: Door
    sync: Sync
    coach: Coach


@asynccontextmanager
async def resources(settings: Settings) -> AsyncIterator[Resources]:
    async with AsyncExitStack() as stack:
        database, zone = Database(settings.database), settings.timezone
        stack.push_async_callback(database.close)
        await follow_timezone(database, zone)

        redis, cluster = _redis(settings), None
        if redis:
            stack.push_async_callback(redis.aclose)
            presence = Presence(database)
            await presence.beat()
            cluster = Cluster(News(redis, presence.node_id), presence)

        limiter, writer = Limiter(settings.rate_limits, redis), Writer(database)
        passwords, worker = Passwords(limiter), Worker(limiter)
        stack.callback(passwords.close)
        stack.callback(worker.close)
        stack.push_async_callback(writer.finish)

        sessions = Sessions(database, settings.signing_secret(), settings.access_token_seconds)
        hall = Hall(Services(database, writer, BotPool(), zone, cluster is not None), cluster)
        lobby = Lobby(database, hall, limiter, settings)
        await stack.enter_async_context(_running(keep_watch(database, hall, lobby, cluster)))
        if cluster:
            await stack.enter_async_context(_running(cluster.news.publish()))
            await stack.enter_async_context(_running(cluster.news.listen(hall.hear)))

        yield Resources(
            settings=settings,
            database=database,
            limiter=limiter,
            health=Health(database),
            sessions=sessions,
            accounts=Accounts(database, sessions, passwords, limiter, zone),
            lobby=lobby,
            door=Door(hall, database, sessions, limiter),
            sync=Sync(database, worker, limiter, zone),
            coach=Coach(database, lobby, worker, limiter),
        )


def _redis(settings: Settings) -> Redis | None:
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


@asynccontextmanager
async def _running(loop: Coroutine[None, None, None]) -> AsyncIterator[None]:
    task = asyncio.create_task(loop)
    try:
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
