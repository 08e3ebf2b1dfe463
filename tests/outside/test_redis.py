"""A real Redis that wants a password, is asked much at once, or goes silent."""

import asyncio
import signal
from contextlib import aclosing, asynccontextmanager, suppress

import pytest
from redis import RedisError
from structlog.testing import capture_logs

from app.base.errors import SetupError
from app.live.cluster import news
from app.server import redis_client
from app.settings import Settings
from app.web.limits import Limiter, Rate
from app.web.problems import ProblemError
from tests.support.people import eventually
from tests.support.services import Redis

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def redis():
    limited = ("--user", "deaf", "on", ">hunter2", "+@all", "resetchannels")
    service = Redis("--requirepass", "right", *limited)
    yield service
    service.stop()


@pytest.fixture
def hurried(monkeypatch):
    for module in (news, redis_client):
        monkeypatch.setattr(module, "REDIS_SECONDS", 0.2)


def client_of(redis, who=":right@"):
    url = f"redis://{who}127.0.0.1:{redis.port}"
    settings = Settings(redis_url=url, database_url="postgres:///x", secret_key="s" * 32)
    return aclosing(redis_client.redis_client(settings))


@asynccontextmanager
async def listening(client):
    feed = news.News(client, "node")
    task = asyncio.create_task(feed.listen(print))
    try:
        yield feed
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


async def until(is_true):
    async def check():
        return is_true()

    await eventually(check)


@pytest.mark.parametrize(
    ("who", "cause"),
    [(":hunter2@", "password"), ("", "AuthenticationError"), ("deaf:hunter2@", "permissions")],
)
async def test_a_refusal_is_logged_once_with_its_cause(redis, hurried, who, cause):
    async def connections():
        return (await operator.info("stats"))["total_connections_received"]

    with capture_logs() as logged:
        async with (
            client_of(redis) as operator,
            client_of(redis, who) as client,
            listening(client) as feed,
        ):
            await until(lambda: cause in str(logged))
            before = await connections()
            while await connections() < before + 3:  # noqa: ASYNC110 - it polls Redis
                await asyncio.sleep(0.05)
            assert not feed.is_up
    assert [line["event"] for line in logged if cause in str(line)] == ["redis_unavailable"]
    assert "redis_connected" not in str(logged)
    assert "hunter2" not in str(logged)


async def test_the_news_stops_at_whatever_moment_it_is_cancelled(redis):
    for turns in range(60):
        async with client_of(redis) as client:
            feed = news.News(client, "node")
            feed.tell(news.Item("match"))
            tasks = [asyncio.create_task(each) for each in (feed.listen(print), feed.publish())]
            for _ in range(turns):
                await asyncio.sleep(0)
            for task in tasks:
                task.cancel()
            assert not (await asyncio.wait(tasks, timeout=10))[1]


async def test_a_burst_is_counted_whole_for_all_nodes(redis, monkeypatch):
    monkeypatch.setattr("app.web.limits.WINDOW_SECONDS", 10**8)
    rate = Rate("burst", 1000)
    async with client_of(redis) as one, client_of(redis) as two:
        limiter = Limiter(True, one)
        await asyncio.gather(*(limiter.spend(rate, "all") for _ in range(1000)))
        with pytest.raises(ProblemError):
            await Limiter(True, two).spend(rate, "all")


async def test_a_silent_redis_is_noticed_and_keeps_no_queue_waiting(redis, hurried):
    async with client_of(redis) as client, listening(client) as feed:
        await until(lambda: feed.is_up)
        redis.process.send_signal(signal.SIGSTOP)
        try:
            # In turn, their time-outs would add up to more than a minute.
            calls = asyncio.gather(*(client.ping() for _ in range(3000)), return_exceptions=True)
            assert all(isinstance(each, RedisError) for each in await asyncio.wait_for(calls, 30))
            await until(lambda: not feed.is_up)
        finally:
            redis.process.send_signal(signal.SIGCONT)
        await until(lambda: feed.is_up)


@pytest.mark.parametrize(("query", "named"), [("colour=red", "colour"), ("db=first", "db")])
def test_a_wrong_parameter_stops_the_start(monkeypatch, query, named):
    monkeypatch.setenv("HEARTS_REDIS_URL", f"redis://:hunter2@127.0.0.1?{query}")
    with pytest.raises(SetupError, match=f"^HEARTS_REDIS_URL: .*'{named}'"):
        Settings.from_environment()
