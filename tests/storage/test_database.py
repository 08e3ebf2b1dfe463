import asyncio
from sqlite3 import IntegrityError
from threading import Thread

import pytest
from sqlalchemy import insert, select

from app.matches.schema import moves
from app.settings import parse_database_url
from app.storage.database import Database
from app.storage.facts import read_fact, set_fact
from app.storage.faults import StorageError
from app.storage.on_postgres import WIDTHS


async def note(database, value):
    async with database.write() as connection:
        await set_fact(connection, "note", value)


async def noted(database):
    async with database.read() as connection:
        return await read_fact(connection, "note")


async def test_a_node_that_freezes_in_a_transaction_loses_its_locks(postgres):
    url = parse_database_url(postgres.new_database())
    frozen, other = Database(url, patience=0.5), Database(url)

    async def take_the_lock():
        async with other.write("name") as second:
            taken.append(await second.scalar(select(1)))
        await other.close()

    async def freeze():
        async with frozen.write("name"):
            # This loop stands still, as a frozen node's does, until the other has had the lock.
            thread = Thread(target=asyncio.run, args=[take_the_lock()])
            thread.start()
            thread.join()

    taken = []
    with pytest.raises(StorageError):
        await freeze()
    assert taken == [1]
    await frozen.close()


@pytest.mark.parametrize("new_database_url", ["postgresql"], indirect=True)
async def test_those_who_wait_for_a_lock_leave_the_connections_to_others(database):
    async def wait_for_the_lock():
        async with database.write("name"):
            pass

    async with database.write("name"):
        waiters = [
            asyncio.create_task(wait_for_the_lock()) for _ in range(2 * sum(WIDTHS.values()))
        ]
        await asyncio.sleep(0)
        await note(database, "not held up")
        assert not any(waiter.done() for waiter in waiters)
    await asyncio.gather(*waiters)


async def test_a_queue_longer_than_its_patience_is_no_outage(postgres):
    async def hold_the_lock():
        async with database.write("name"):
            await asyncio.sleep(0.1)

    database = Database(parse_database_url(postgres.new_database()), patience=2.5)
    await asyncio.gather(*(hold_the_lock() for _ in range(30)))
    await database.close()
    assert database.last_fault is None


async def test_a_snapshot_ends_with_its_block(database):
    async with database.snapshot() as connection:
        await read_fact(connection, "note")
    await note(database, "later")
    # Enough reads to meet each connection in the pool.
    assert [await noted(database) for _ in range(12)] == ["later"] * 12


@pytest.mark.parametrize("new_database_url", ["sqlite"], indirect=True)
async def test_a_failed_commit_leaves_no_transaction_open(database):
    async def write_what_only_the_commit_refuses():
        async with database.write() as connection:
            await connection.exec_driver_sql("PRAGMA defer_foreign_keys=ON")
            await connection.execute(insert(moves), {"match_id": "none", "seq": 0, "log": b""})

    with pytest.raises(IntegrityError):
        await write_what_only_the_commit_refuses()
    await note(database, "next")
    assert await noted(database) == "next"
