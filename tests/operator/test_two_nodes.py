"""The feed on PostgreSQL, while two nodes write and read."""

import asyncio
import time
from itertools import cycle

import pytest

from app.base.ids import new_id
from app.bots import Level
from app.ranking.results import Outcome, Result, record_all
from app.storage.locks import lock
from tests.support.operators import OPERATOR_KEY, FeedReader, history_as_fed
from tests.support.people import (
    PASSWORD,
    gather_at_table,
    lose_a_match,
    move_once,
    new_name,
    play_to_the_end,
)
from tests.support.servers import Server
from tests.support.services import Redis

pytestmark = pytest.mark.slow

LOSS = Outcome(0, Level.EASY, True, False, False, 100, 9, 0, 0)


@pytest.fixture(scope="module")
def nodes(tmp_path_factory, postgres):
    redis = Redis()
    shared = {
        "database_url": postgres.new_database(),
        "redis_url": redis.url,
        "secret_key": "one secret that both of the nodes have",
        "operator_key": OPERATOR_KEY,
    }
    one, two = (Server(tmp_path_factory.mktemp("node"), **shared) for _ in range(2))
    try:
        with one, two:
            yield one, two
    finally:
        redis.stop()


def ids_in(page):
    return [each["match_id"] for each in page]


async def test_a_result_that_commits_after_later_ones_were_read_is_in_the_next_read(nodes, member):
    reader, slow_id = FeedReader(nodes[0]).caught_up(), new_id()
    slow, *others = [await member(node) for node in (nodes[0], *nodes)]
    async with nodes[0].database(patience=None) as database, database.write() as connection:
        await record_all(connection, [Result(slow_id, slow.tokens.user.id, LOSS)])
        for player, node in zip(others, reversed(nodes), strict=True):
            match_id = await lose_a_match(player)
            assert ids_in(reader.page(node)) == [match_id]
    assert ids_in(reader.page(nodes[1])) == [slow_id]
    assert reader.page() == []


async def test_a_reader_that_holds_its_lock_delays_no_ending(nodes, member):
    reader, player = FeedReader(nodes[0]).caught_up(), await member(nodes[1])
    async with nodes[0].database(patience=None) as database, database.write() as connection:
        await lock(connection, ["placing results"])
        match = await player.create_match("easy")
        await play_to_the_end(player, match.id)
    assert ids_in(reader.page()) == [match.id]


async def test_a_result_that_is_being_erased_delays_no_reader(nodes, member):
    reader, (goes, stays) = FeedReader(nodes[0]).caught_up(), [await member(n) for n in nodes]
    erased, kept = await lose_a_match(goes), await lose_a_match(stays)
    async with nodes[0].database(patience=None) as database, database.write() as connection:
        await connection.exec_driver_sql(f"DELETE FROM results WHERE match_id = '{erased}'")
        assert ids_in(reader.page()) == [kept]
    assert reader.page() == []


async def test_a_seat_that_is_played_on_after_its_account_left_another_is_told_once(
    nodes, member, guest
):
    reader, account, visitor = (
        FeedReader(nodes[0]).caught_up(),
        await member(nodes[0]),
        await guest(nodes[1]),
    )
    match = await gather_at_table(account, visitor)
    await move_once(account, match)
    await account.leave(match.id)
    assert ids_in(reader.page()) == [match.id]
    await visitor.login(account.tokens.user.username, PASSWORD)
    await play_to_the_end(visitor, match.id)
    assert reader.page() == []
    assert [each["left"] for each in await history_as_fed(account)] == [False]


async def test_readers_on_both_nodes_get_all_that_both_write_once_and_in_one_order(nodes, guest):
    readers = [FeedReader(nodes[0]).caught_up() for _ in range(4)]

    async def play(node, joins_after):
        player, ids = await guest(node), []
        for number in range(5):
            if number == joins_after:
                await player.register(new_name(), PASSWORD)
            ids.append(await lose_a_match(player))
        return ids

    def follow(reader, limit):
        seen = []
        for node in cycle(nodes if limit % 2 else nodes[::-1]):
            was_over = playing.done()
            page = reader.page(node, limit=limit)
            seen += ids_in(page)
            if was_over and not page:
                break
            time.sleep(0 if page else 0.02)
        return seen

    playing = asyncio.gather(*map(play, nodes * 3, [0, 0, 0, 0, 2, 4]))
    following = map(asyncio.to_thread, [follow] * 4, readers, [1, 2, 5, 1000])
    played, first, *others = await asyncio.gather(playing, *following)
    assert sorted(first) == sorted(each for ids in played for each in ids)
    assert others == [first] * 3
    for ids in played:
        assert [each for each in first if each in ids] == ids
