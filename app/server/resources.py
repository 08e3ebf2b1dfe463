"""Builds everything that a running node owns, and takes it down in order."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import TypedDict

from app.accounts.entrance import Entrance
from app.accounts.guesses import Guesses
from app.accounts.hasher import Hasher
from app.accounts.owners import Owners
from app.accounts.portal import Portal
from app.accounts.service import Accounts
from app.accounts.word_file import word_file
from app.auth.key_server import KeyServer
from app.auth.portal_keys import PortalKeys
from app.auth.portal_tokens import PortalTokens
from app.auth.sessions import Sessions
from app.coach.advice import review_hands
from app.coach.progress import Pricer
from app.coach.service import Coach
from app.daily.deal import deal_from
from app.daily.service import DailyDeal
from app.live.admission import Admission
from app.live.bot_pool import BotPool
from app.live.cluster import Cluster
from app.live.cluster.news import News
from app.live.cluster.presence import Presence
from app.live.game import Services
from app.live.registry import Registry
from app.live.socket import Sockets
from app.live.watch import Watch
from app.lobby.expiry import Expiry
from app.lobby.service import Lobby
from app.lobby.usher import Usher
from app.matches.endings import Endings
from app.matches.stored import Reader
from app.matches.worker import Worker
from app.matches.worker_process import WorkerProcess
from app.matches.writer import Writer
from app.ranking.rebuild import rebuild_boards_if_due
from app.replays.reviews import RecentReviews
from app.replays.service import Replays
from app.server.chores import chores, cluster_chores
from app.server.health import Health
from app.server.redis_client import redis_client
from app.settings import Settings
from app.storage.database import Database
from app.sync.claim import Claim
from app.sync.service import Sync
from app.web.limits import Limiter


class Resources(TypedDict):
    settings: Settings
    database: Database
    limiter: Limiter
    health: Health
    sessions: Sessions
    accounts: Accounts
    portal: Portal | None
    portal_keys: PortalKeys | None
    owners: Owners
    lobby: Lobby
    sockets: Sockets
    sync: Sync
    coach: Coach
    pricer: Pricer
    daily: DailyDeal
    replays: Replays


@asynccontextmanager
async def resources(
    settings: Settings, forked: WorkerProcess | None = None
) -> AsyncIterator[Resources]:
    async with AsyncExitStack() as stack:
        database, zone = Database(settings.database), settings.timezone
        stack.push_async_callback(database.close)
        await rebuild_boards_if_due(database, zone)

        redis, cluster = redis_client(settings), None
        if redis:
            stack.push_async_callback(redis.aclose)
            presence = Presence(database)
            await presence.beat()
            cluster = Cluster(News(redis, presence.node_id), presence)

        limiter = Limiter(settings.rate_limits, redis)
        hasher = Hasher(limiter)
        stack.callback(hasher.close)
        worker = Worker(limiter, [review_hands, Claim, deal_from], forked)
        await stack.enter_async_context(worker)
        writer, endings = Writer(database), Endings(database)
        stack.push_async_callback(writer.drain)
        stack.push_async_callback(endings.drain)

        sessions = Sessions(database, settings.signing_secret(), settings.access_token_seconds)
        services = Services(
            database,
            Reader(database.catch_up),
            writer,
            endings,
            BotPool(),
            has_peers=cluster is not None,
        )
        registry = Registry(services, cluster)
        watch, idle_time = Watch(database, registry, cluster), settings.idle_time
        expiry = Expiry(database, registry, idle_time)
        loops = chores(database, watch, registry.attendance, expiry, idle_time)
        if cluster:
            loops += cluster_chores(cluster, registry)
        portal_keys = None
        if settings.portal_jwks_url:
            key_server = KeyServer(settings.portal_jwks_url)
            stack.push_async_callback(key_server.close)
            portal_keys = PortalKeys(key_server)
            loops.append(portal_keys.keep_fresh())
        for loop in loops:
            await stack.enter_async_context(_running(loop))

        guesses, usher = Guesses(limiter, hasher), Usher(registry, limiter, settings)
        entrance = Entrance(database, sessions, registry, limiter, zone)
        words = word_file(settings.blocked_words_file)
        portal_tokens = PortalTokens(settings, portal_keys) if settings.has_portal else None
        yield Resources(
            settings=settings,
            database=database,
            limiter=limiter,
            health=Health(database),
            sessions=sessions,
            accounts=Accounts(database, sessions, hasher, guesses, limiter, entrance, words),
            portal=Portal(database, portal_tokens, entrance, words) if portal_tokens else None,
            portal_keys=portal_keys,
            owners=Owners(database, sessions, hasher, guesses, registry, limiter, portal_tokens),
            lobby=Lobby(database, registry, limiter, usher),
            sockets=Sockets(Admission(registry, sessions, limiter), limiter),
            sync=Sync(database, worker, limiter, zone),
            coach=Coach(database, registry, worker, limiter),
            pricer=Pricer(database, worker, limiter),
            daily=DailyDeal(database, usher, worker, settings),
            replays=Replays(database, RecentReviews(worker, limiter)),
        )


@asynccontextmanager
async def _running(loop: Coroutine[None, None, None]) -> AsyncIterator[None]:
    task = asyncio.create_task(loop)
    try:
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
