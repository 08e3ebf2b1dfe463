import asyncio

import pytest
from sqlalchemy import insert, select
from sqlalchemy.exc import IntegrityError

from app.calendar import now
from app.settings import parse_database_url
from app.storage.database import Database, lock, set_fact
from app.storage.engines import postgres_engine
from app.storage.migrate import migrate
from app.storage.schema import facts, matches, moves
from app.storage.writer import CollisionError, Finale, Writer


@pytest.fixture
async def database(new_database_url):
    url = parse_database_url(new_database_url)
    await migrate(url)
    opened = Database(url)
    terms = {"seed": "", "difficulty": "easy", "bots": 1, "humans": 1, "turn_seconds": 45}
    terms |= {"practice": False, "quick": False, "status": "playing", "created_at": now()}
    async with opened.write() as connection:
        await connection.execute(insert(matches), [terms | {"id": f"m{n}"} for n in range(9)])
    yield opened
    await opened.close()


async def rows(database, *columns):
    async with database.read() as connection:
        return sorted(await connection.execute(select(*columns)))


async def test_a_collision_fails_its_own_row_and_no_other(database):
    writer = Writer(database)
    await writer.append("m4", 0, "first")
    batch = [writer.append(f"m{n}", 0, "second") for n in range(9)]
    outcomes = await asyncio.gather(*batch, return_exceptions=True)
    assert [isinstance(each, CollisionError) for each in outcomes] == [n == 4 for n in range(9)]
    stored = await rows(database, moves.c.match_id, moves.c.plays)
    assert stored == [(f"m{n}", "first" if n == 4 else "second") for n in range(9)]


async def test_a_last_move_and_its_result_land_together_or_not_at_all(database):
    def finale(name, fails):
        async def write(connection):
            await set_fact(connection, name, "won")
            if fails:
                raise CollisionError

        return Finale(("ledger",), write)

    writer = Writer(database)
    batch = [writer.append(name, 0, "last", finale(name, name == "m1")) for name in ("m0", "m1")]
    await asyncio.gather(*batch, return_exceptions=True)
    assert await rows(database, moves.c.match_id) == await rows(database, facts.c.name) == [("m0",)]


async def test_a_node_that_freezes_in_a_transaction_loses_its_locks(postgres):
    url = parse_database_url(postgres.new_database())
    frozen, other = postgres_engine(url, patience=0.5), Database(url)
    async with frozen.connect() as connection:
        await lock(connection, ["ledger"])
        async with other.write("ledger") as second:
            assert await second.scalar(select(1)) == 1
        await connection.invalidate()
    await frozen.dispose()
    await other.close()


async def test_a_snapshot_ends_with_its_block(database):
    async with database.snapshot() as connection:
        await connection.execute(select(moves))
    await Writer(database).append("m1", 0, "later")
    # Enough reads to meet each connection in the pool.
    assert [await rows(database, moves.c.plays) for _ in range(12)] == [[("later",)]] * 12


@pytest.mark.parametrize("new_database_url", ["sqlite"], indirect=True)
async def test_a_failed_commit_leaves_no_transaction_open(database):
    async def write_what_only_the_commit_refuses():
        async with database.write() as connection:
            await connection.exec_driver_sql("PRAGMA defer_foreign_keys=ON")
            await connection.execute(insert(moves), {"match_id": "none", "seq": 0, "plays": ""})

    with pytest.raises(IntegrityError):
        await write_what_only_the_commit_refuses()
    await Writer(database).append("m1", 0, "next")
    assert await rows(database, moves.c.plays) == [("next",)]
