"""Two real nodes on PostgreSQL and Redis."""

import asyncio
from types import SimpleNamespace

import pytest

from hearts_client import ApiError
from tests.support.offline import sign, take_ticket, upload, wins
from tests.support.people import eventually, gather_at_table, good_move, play_to_the_end, wire
from tests.support.servers import Server
from tests.support.services import Postgres, Redis, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    postgres, redis = Postgres(), Redis()
    shared = {
        "database_url": postgres.new_database(),
        "redis_url": redis.url,
        "secret_key": "one secret that both of the nodes have",
        "quick_wait_seconds": 2,
    }
    one, two = (Server(tmp_path_factory.mktemp("node"), **shared) for _ in range(2))
    # Launched together on an empty database, so that both try to migrate it.
    one.launch()
    two.launch()
    try:
        with one, two:
            yield SimpleNamespace(one=one, two=two, postgres=postgres, redis=redis)
    finally:
        one.kill()
        two.kill()
        redis.stop()
        postgres.close()


@pytest.fixture
async def pair(cluster, guest):
    return await guest(cluster.one), await guest(cluster.two)


async def test_people_on_different_nodes_finish_one_match(pair):
    match = await gather_at_table(*pair)
    views = await asyncio.gather(*(play_to_the_end(each, match.id) for each in pair))
    assert views[0].phase == "over"
    assert views[0].scores == views[1].scores


async def test_presence_and_phrases_cross_between_nodes(pair):
    match = await gather_at_table(*pair)
    async with wire(pair[0], match.id) as here:
        async with wire(pair[1], match.id) as there:
            await here.until(lambda state: state["players"][1]["connected"])
            assert (await pair[0].match(match.id)).players[1].connected
            await there.send({"type": "say", "phrase": "hello"})
            assert await here.receive() == {"type": "said", "seat": 1, "phrase": "hello"}
        await here.until(lambda state: not state["players"][1]["connected"])


async def test_a_socket_on_another_node_takes_the_seat_and_keeps_it(cluster, pair):
    match = await pair[0].create_match("easy")
    async with wire(pair[0], match.id) as old, wire(pair[0], match.id, url=cluster.two.url) as new:
        assert await old.close_code() == 4409
        await asyncio.sleep(0.3)
        assert (await pair[0].match(match.id)).players[0].connected
        assert (await new.move())["seq"] >= 4


async def test_a_killed_node_loses_no_answered_move(cluster, pair):
    match = await gather_at_table(*pair)
    async with wire(pair[1], match.id) as survivor:
        playing = asyncio.create_task(survivor.play_on())
        async with wire(pair[0], match.id) as doomed:
            await doomed.play_on(lambda state: state["seq"] > 80)
            cluster.one.kill()

        async def is_shown_gone():
            return not survivor.state["players"][0]["connected"]

        await eventually(is_shown_gone)
        async with wire(pair[0], match.id, url=cluster.two.url) as moved:
            assert moved.state["seq"] >= doomed.state["seq"]
            assert moved.view["hand"] == doomed.view["hand"]
            await moved.play_on()
        await playing
    assert moved.view["scores"] == survivor.view["scores"]
    cluster.one.start()


async def test_play_goes_on_without_redis_and_is_told_at_once_when_it_returns(cluster, pair):
    match = await gather_at_table(*pair)
    async with wire(pair[0], match.id) as one, wire(pair[1], match.id) as two:
        connections = [node.log.count("redis_connected") for node in (cluster.one, cluster.two)]
        cluster.redis.stop()
        await asyncio.gather(*(t.play_on(lambda state: state["seq"] > 20) for t in (one, two)))
        cluster.redis.start()
        for node, before in zip((cluster.one, cluster.two), connections, strict=True):
            wait_until(lambda n=node, b=before: n.log.count("redis_connected") > b, "Redis")
        await two.send({"type": "say", "phrase": "thanks"})
        while (await one.receive())["type"] != "said":
            pass
        await asyncio.gather(one.play_on(), two.play_on())
        assert one.view["scores"] == two.view["scores"]


async def test_service_returns_with_postgresql(cluster, pair):
    match = await pair[0].create_match("easy")
    async with wire(pair[0], match.id) as table:
        seq = (await table.move())["seq"]
        move = good_move(table.view)
        cluster.postgres.stop()
        assert (await table.ask(move))["code"] == "storage_unavailable"
        assert cluster.one.get("/healthz").status_code == 503
        with pytest.raises(ApiError, match="storage_unavailable"):
            await pair[1].create_match("easy")
        cluster.postgres.start()
        for node in (cluster.one, cluster.two):
            wait_until(node.is_healthy, "health")
        answer = await table.ask(move)
        assert answer["events"][0] == {"type": "played", "seat": 0, "card": move["card"]}
        assert answer["seq"] > seq


async def test_of_two_moves_that_race_exactly_one_is_made(cluster, pair):
    """Without Redis the older socket is not yet told to close, so both can send."""
    cluster.redis.stop()
    try:
        for _ in range(5):
            match = await pair[0].create_match("easy")
            async with (
                wire(pair[0], match.id) as one,
                wire(pair[0], match.id, url=cluster.two.url) as two,
            ):
                choices = one.view["hand"][:3], one.view["hand"][3:6]
                answers = await asyncio.gather(
                    one.move({"type": "pass", "hand_no": 1, "cards": choices[0]}),
                    two.move({"type": "pass", "hand_no": 1, "cards": choices[1]}),
                    return_exceptions=True,
                )
            made = [isinstance(each, dict) and each["type"] == "state" for each in answers]
            assert made.count(True) == 1
            async with wire(pair[0], match.id) as after:
                assert after.view["passed"] == choices[made.index(True)]
    finally:
        cluster.redis.start()


async def test_of_two_joins_for_the_last_seat_exactly_one_sits(cluster, pair, guest):
    host = await guest(cluster.one)
    for _ in range(10):
        match = await host.create_match("easy", humans=2)
        joins = await asyncio.gather(
            *(each.join(match.code) for each in pair), return_exceptions=True
        )
        assert sorted(
            isinstance(each, ApiError) and each.code == "table_full" for each in joins
        ) == [False, True]


async def test_of_two_uploads_of_one_result_exactly_one_counts(cluster, member, visitor):
    here = await member(cluster.one)
    there, ticket = visitor(cluster.two, here.tokens), await take_ticket(here)
    for _, (payload, _total) in zip(range(3), wins(ticket), strict=False):
        result = sign(ticket, payload)
        answers = await asyncio.gather(upload(here, result), upload(there, result))
        assert sorted(answers) == [[("credited", None, 10)], [("duplicate", None, 0)]]
    assert (await there.leaderboard()).me.points == 30


async def test_of_two_repeats_on_two_nodes_one_makes_the_match(cluster, pair, visitor):
    twins = pair[0], visitor(cluster.two, pair[0].tokens)
    for key in "abcde":
        made = await asyncio.gather(*(t.create_match("easy", idempotency_key=key) for t in twins))
        assert made[0].id == made[1].id
    assert len(await pair[0].matches()) == 5


async def test_quick_match_works_across_nodes(cluster, guest):
    people = [await guest(node) for node in (cluster.one, cluster.two) * 2]
    matches = await asyncio.gather(*(each.quick_match() for each in people))
    assert len({match.id for match in matches}) == 1
    assert sorted(match.seat for match in matches) == [0, 1, 2, 3]


async def test_clocks_on_two_nodes_make_one_stand_in_move(pair):
    match = await gather_at_table(*pair, turn_seconds=1)
    async with wire(pair[0], match.id) as one, wire(pair[1], match.id) as two:
        for table in (one, two):
            await table.until(lambda state: len(state["view"]["tricks"]) > 1)
        assert one.view["tricks"][0] == two.view["tricks"][0]
        assert len(one.view["passed"]) == len(two.view["passed"]) == 3
