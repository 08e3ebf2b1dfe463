"""A change to a user locks their matches in the order that a rematch does: the newer first."""

import asyncio

import pytest
from sqlalchemy import text

from app.accounts.merge import merge
from app.accounts.moderation import set_listed
from app.matches.kind import Kind
from app.matches.roster import revise
from tests.ranking.rated import Stage
from tests.support.people import eventually

WAITING_FOR_A_ROW = text(
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND wait_event_type = 'Lock'"
)


@pytest.mark.parametrize("new_database_url", ["postgresql"], indirect=True)
async def test_neither_an_operator_nor_a_sign_in_deadlocks_with_a_rematch(database):
    stage = Stage(database)
    account, guest = await stage.person(), await stage.person(is_guest=True)
    old, new = [await stage.begin(0, [account, guest], Kind.QUICK) for _ in range(2)]

    async def run(change, *arguments):
        async with database.write(account, guest) as connection:
            await change(connection, *arguments)

    async def is_waiting():
        async with database.read() as connection:
            return await connection.scalar(WAITING_FOR_A_ROW)

    for change in (set_listed, account, False), (merge, guest, account):
        async with database.write() as rematch:
            await revise(rematch, new)
            changing = asyncio.create_task(run(*change))
            await eventually(is_waiting)
            await revise(rematch, old)
        await changing
    assert (await stage.roster(new)).people == (0,)
