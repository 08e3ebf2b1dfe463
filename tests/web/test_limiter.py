"""Two nodes' counters, with one Redis."""

import asyncio

import pytest
from redis.asyncio import Redis as RedisClient

from app.base.lanes import LaneFullError
from app.web import limits
from app.web.limits import Limiter, Rate
from app.web.problems import ProblemError
from tests.support.services import Redis

pytestmark = pytest.mark.slow

THREE = (Rate("three", 3), "dara")


@pytest.fixture
async def nodes(monkeypatch):
    monkeypatch.setattr(limits, "WINDOW_SECONDS", 10**10)
    redis = Redis()
    async with RedisClient.from_url(redis.url) as client:
        yield Limiter(True, client), Limiter(True, client)
    redis.stop()


async def admitted(attempts):
    outcomes = await asyncio.gather(*attempts, return_exceptions=True)
    assert all(each is None or isinstance(each, ProblemError) for each in outcomes)
    return outcomes.count(None)


async def test_only_wrong_guesses_count_however_many_come_at_once(nodes):
    assert await admitted(node.count_guess(True, THREE) for node in nodes * 10) == 20
    assert await admitted(node.count_guess(False, THREE) for node in nodes * 10) == 3
    assert await admitted(node.count_guess(True, THREE) for node in nodes) == 0


async def test_work_that_is_refused_spends_nothing(nodes):
    for node in nodes * 3:
        with pytest.raises(LaneFullError):
            async with node.spending(THREE):
                raise LaneFullError
        with pytest.raises(ProblemError):
            await node.count_guess(False, THREE, (Rate("none", 0), "dara"))
    assert await admitted(node.count_guess(False, THREE) for node in nodes * 2) == 3
