"""The boards stay exact while wins and folds overlap, with no lock between them."""

import asyncio
import random
from collections import Counter
from zoneinfo import ZoneInfo

from app.auth.users import add_user
from app.base.ids import new_id
from app.bots import Level
from app.ranking import ties
from app.ranking.leaderboard import BoardQuery, read_leaderboard
from app.ranking.results import Outcome, Result, record_all

UTC = ZoneInfo("UTC")


async def board(database):
    async with database.snapshot() as connection:
        return await read_leaderboard(connection, BoardQuery(limit=100), None, UTC)


async def test_each_win_is_in_the_very_next_query_however_it_is_folded(database, monkeypatch):
    async def win(name, times):
        for wins in range(1, times + 1):
            outcome = Outcome(0, Level.EASY, True, True, False, chance.randrange(5), 9, 0, 0)
            async with database.write(name) as connection:
                await record_all(connection, [Result(new_id(), name, outcome)])
            shown = await board(database)
            points = {entry.username: entry.points for entry in shown.entries}
            assert (points[name], shown.total) == (10 * wins, len(points))
            for entry in shown.entries:
                assert entry.rank == 1 + sum(each > entry.points for each in points.values())

    async def fold_while(task):
        while not task.done():
            await ties.fold_ties(database)

    # So few that one win's changes are folded in different transactions.
    monkeypatch.setattr(ties, "FOLDED_AT_ONCE", 7)
    chance = random.Random(1)
    wanted = {f"player{number}": chance.randint(1, 4) for number in range(20)}
    async with database.write() as connection:
        for name in wanted:
            await add_user(connection, name, username=name, name_key=name)
    winning = asyncio.gather(*(win(*each) for each in wanted.items()))
    await asyncio.gather(winning, fold_while(winning), fold_while(winning))
    await ties.fold_ties(database)
    async with database.read() as connection:
        query = "SELECT value, players FROM ties WHERE board = 'all:all:all' AND sort = 'points'"
        counted = dict(await connection.exec_driver_sql(query))
        assert await connection.exec_driver_sql("SELECT * FROM tie_changes") == []
    assert counted == Counter(-10 * wins for wins in wanted.values())
