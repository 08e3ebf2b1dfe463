"""Moves and endings that race, on both databases."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from app.auth.users import add_user
from app.base.ids import new_id
from app.bots import Level
from app.matches.endings import Endings
from app.matches.finish import Ending, finish
from app.matches.kind import Kind
from app.matches.log import CollisionError, read_log
from app.matches.packing import Logged
from app.matches.roster import locked_roster, read_roster
from app.matches.seating import Setup, make_match
from app.matches.writer import LARGEST_BATCH, Writer
from app.ranking.record import read_history
from app.storage.backend import Work
from app.storage.on_postgres import WIDTHS
from tests.support.games import random_match, seed_of

STEPS = list(random_match("log"))
LOG, END = [Logged(seat, move, seat != 0) for _, seat, move, _, _ in STEPS], STEPS[-1][4]
USER = new_id()


@pytest.fixture
async def database(database):
    async with database.write() as connection:
        await add_user(connection, USER)
    return database


async def new_matches(database, count=1):
    setup = Setup(Kind.RANKED, Level.EASY, seed=seed_of("log"))
    async with database.write() as connection:
        return [await make_match(connection, USER, setup) for _ in range(count)]


async def end(database, match_id, **how):
    async with database.write() as connection:
        await finish(connection, await locked_roster(connection, match_id), **how)


async def stored(database, match_id):
    """Its log, its status, and the user's count of results."""
    async with database.read() as connection:
        status = (await read_roster(connection, match_id)).status
        history = await read_history(connection, USER, None, 1, 0)
        return await read_log(connection, match_id), status, history.total


async def test_a_collision_fails_its_own_row_and_no_other(database):
    writer, ids = Writer(database), await new_matches(database, LARGEST_BATCH + 2)
    await writer.append(ids[4], 0, LOG[:1])
    batch = [writer.append(each, 0, LOG[:2]) for each in ids]
    outcomes = await asyncio.gather(*batch, return_exceptions=True)
    assert [place for place, each in enumerate(outcomes) if each] == [4]
    assert isinstance(outcomes[4], CollisionError)
    assert [(await stored(database, each))[0] for each in ids[3:6]] == [LOG[:2], LOG[:1], LOG[:2]]


async def test_a_folded_log_takes_no_more_moves_and_can_be_read_from_anywhere(database):
    writer, (match_id,) = Writer(database), await new_matches(database)
    await writer.append(match_id, 0, LOG[:-2])
    await end(database, match_id, ending=Ending(END, LOG[-2:]))
    for seq in (0, len(LOG) - 2):
        with pytest.raises(CollisionError):
            await writer.append(match_id, seq, LOG[seq : seq + 1])
    with pytest.raises(CollisionError):
        await end(database, match_id, ending=Ending(END, []))
    assert await stored(database, match_id) == (LOG, "over", 1)
    async with database.read() as connection:
        assert await read_log(connection, match_id, 70) == LOG[70:]


async def test_an_ending_from_a_node_that_is_behind_changes_nothing(database):
    (match_id,) = await new_matches(database)
    await Writer(database).append(match_id, 0, LOG[:-1])
    with pytest.raises(CollisionError):
        await end(database, match_id, ending=Ending(END, LOG[-2:]))
    assert await stored(database, match_id) == (LOG[:-1], "playing", 0)


async def test_a_move_that_races_a_leave_is_folded_in_or_refused(database):
    async def move_until_refused(match_id):
        for seq in range(len(LOG) - 1):
            try:
                await writer.append(match_id, seq, LOG[seq : seq + 1])
            except CollisionError:
                return seq
        return len(LOG) - 1

    writer = Writer(database)
    for number, match_id in enumerate(await new_matches(database, 12)):
        moving = asyncio.create_task(move_until_refused(match_id))
        await asyncio.sleep(number / 500)
        await end(database, match_id, leavers=[0])
        answered = await moving
        assert (await stored(database, match_id))[:2] == (LOG[:answered], "abandoned")


@pytest.mark.parametrize("new_database_url", ["postgresql"], indirect=True)
async def test_a_collision_is_told_at_once_however_busy_the_other_writes_are(database):
    writer, (match_id,) = Writer(database), await new_matches(database)
    await writer.append(match_id, 0, LOG[:-1])
    async with database.write() as connection:
        stale = await read_roster(connection, match_id)
        current = await locked_roster(connection, match_id)
    async with AsyncExitStack() as stack:
        for _ in range(WIDTHS[Work.WRITES]):
            await stack.enter_async_context(database.write())
        with pytest.raises(CollisionError):
            await writer.append(match_id, 0, LOG[:1])
        with pytest.raises(CollisionError):
            await Endings(database).end(stale, Ending(END, LOG[-1:]))
        await Endings(database).end(current, Ending(END, LOG[-1:]))
    assert await stored(database, match_id) == (LOG, "over", 1)
