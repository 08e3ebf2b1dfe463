"""While somebody holds a lock, every table that does not need it plays on, to its end."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from app.matches.roster import locked_roster
from app.storage.locks import lock
from app.storage.on_postgres import WIDTHS
from benchmarks.prepared import Stock
from benchmarks.recordings import before_last_card
from benchmarks.rig import Rig
from tests.support.people import wire

WAITERS = sum(WIDTHS.values()) + 1


def about_to_win(_number):
    return before_last_card(0)


async def hold_users(connection, matches):
    await lock(connection, [match.people[0].id for match in matches])


async def hold_rosters(connection, matches):
    for match in matches:
        await locked_roster(connection, match.id)


async def hold_logs(connection, matches):
    ids = ", ".join(f"'{match.id}'" for match in matches)
    await connection.exec_driver_sql(f"SELECT FROM open_logs WHERE match_id IN ({ids}) FOR UPDATE")


async def hold_ties(connection, _matches):
    await connection.exec_driver_sql("LOCK TABLE ties IN EXCLUSIVE MODE")


@pytest.mark.parametrize("hold", [hold_users, hold_rosters, hold_logs, hold_ties])
async def test_a_held_lock_delays_only_the_endings_that_need_it(postgres_server, member, hold):
    server, south = postgres_server, await member(postgres_server)
    owners = [await member(server) for _ in range(WAITERS)]
    async with server.database() as database, AsyncExitStack() as stack:
        stock = Stock(Rig(None, None, 1), database)
        own, *held = await stock.matches([o.tokens.user for o in (south, *owners)], about_to_win)
        fresh = await south.create_match("easy")
        ending, playing, *waiting = [
            await stack.enter_async_context(wire(who, match.id))
            for who, match in zip((south, south, *owners), (own, fresh, *held), strict=True)
        ]
        async with database.write() as connection:
            await hold(connection, held)
            endings = asyncio.gather(*(table.move() for table in waiting))
            await asyncio.sleep(0.2)
            assert (await playing.move())["type"] == "state"
            assert (await ending.move())["view"]["winner"] == 0
            assert (await south.leaderboard()).me.points == 30
            assert hold is hold_ties or not any(t.view["phase"] == "over" for t in waiting)
        assert [answer["view"]["winner"] for answer in await endings] == [0] * WAITERS
    assert [(await owner.leaderboard()).me.wins for owner in owners] == [1] * WAITERS


async def test_a_move_waits_for_its_own_log_and_no_other(postgres_server, guest):
    south = await guest(postgres_server)
    matches = [await south.create_match("easy") for _ in range(2)]
    async with (
        wire(south, matches[0].id) as held,
        wire(south, matches[1].id) as free,
        postgres_server.database() as database,
    ):
        async with database.write() as connection:
            await hold_logs(connection, matches[:1])
            moving = asyncio.create_task(held.move())
            for _ in range(3):
                assert (await free.move())["type"] == "state"
            assert not moving.done()
        assert (await moving)["seq"] >= 4
