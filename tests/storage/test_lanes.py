"""What queues behind what, and what fails with what."""

import asyncio
import sqlite3
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import timedelta

import pytest
from sqlalchemy import column, select, table

from app.auth.users import add_user
from app.base.calendar import now
from app.base.ids import new_id
from app.base.lanes import ClientGoneError, work_for
from app.bots import Level
from app.matches.kind import Kind
from app.matches.packing import Logged
from app.matches.seating import Setup, make_match
from app.matches.writer import LARGEST_BATCH, Writer
from app.ranking.standings import Win, credit
from app.settings import parse_database_url
from app.storage import database as database_module
from app.storage.backend import Work
from app.storage.batches import Batches
from app.storage.database import Database
from app.storage.facts import read_fact, set_fact
from app.storage.faults import StorageError
from app.storage.on_postgres import WIDTHS
from app.storage.prepared import Prepared
from tests.support.games import card
from tests.support.people import eventually

on_sqlite = pytest.mark.parametrize("new_database_url", ["sqlite"], indirect=True)


async def ask(lease):
    async with lease as connection:
        return await connection.scalar(select(1))


async def test_of_transactions_at_once_one_that_fails_takes_no_other_with_it(database):
    async def note(name):
        async with database.write() as connection:
            await set_fact(connection, name, "noted")
            await asyncio.sleep(0)
            if name == "b":
                raise KeyError

    await asyncio.gather(*map(note, "abc"), return_exceptions=True)
    async with database.read() as connection:
        assert [await read_fact(connection, name) for name in "abc"] == ["noted", None, "noted"]


@on_sqlite
async def test_transactions_that_wait_together_share_a_commit(database):
    statements = []
    async with database.write() as connection:
        connection.driver.set_trace_callback(statements.append)
    await asyncio.gather(*(ask(database.write()) for _ in range(10)))
    assert (statements.count("SELECT 1"), statements.count("COMMIT")) == (10, 2)


@on_sqlite
async def test_no_statement_has_more_than_the_999_values_of_an_older_sqlite(database):
    user_id, setup = new_id(), Setup(Kind.RANKED, Level.EASY)
    async with database.write() as connection:
        connection.driver.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
        await add_user(connection, user_id, username="dara", name_key="dara")
        ids = [await make_match(connection, user_id, setup) for _ in range(LARGEST_BATCH)]
        days = [now() - timedelta(day) for day in range(300)]
        await credit(connection, [Win(user_id, "easy", False, 10, 5, day) for day in days])
    writer = Writer(database)
    await asyncio.gather(*(writer.append(each, 0, [Logged(0, card("2C"))]) for each in ids))
    async with database.read() as connection:
        counts = "SELECT count(*) FROM moves UNION ALL SELECT max(wins) FROM standings"
        assert await connection.exec_driver_sql(counts) == [(LARGEST_BATCH,), (300,)]


async def test_full_lanes_refuse_their_own_work_and_no_other(postgres, monkeypatch):
    monkeypatch.setattr(database_module, "MOST_WAITING", 1)
    database = Database(parse_database_url(postgres.new_database()))
    async with AsyncExitStack() as stack:
        for lease, work in ((database.write, Work.WRITES), (database.read, Work.READS)):
            for _ in range(WIDTHS[work]):
                await stack.enter_async_context(lease())
        waiting = asyncio.create_task(ask(database.write()))
        await asyncio.sleep(0)
        with pytest.raises(StorageError, match="lane of writes"):
            await ask(database.write())
        for lease in (database.append, database.write_at_once, database.look_up):
            assert await ask(lease()) == 1
    assert await waiting == 1
    await database.close()


@pytest.mark.parametrize("new_database_url", ["postgresql"], indirect=True)
async def test_a_write_whose_client_left_while_it_waited_is_not_begun(database):
    async def is_gone():
        return True

    async def serve():
        work_for(is_gone)
        await ask(database.write("name"))

    async with database.write("name"):
        waiting = asyncio.create_task(serve())
        await asyncio.sleep(0)
    with pytest.raises(ClientGoneError):
        await waiting


@asynccontextmanager
async def relay_to(port):
    """Gives its own port, and a function after which the open connections lead nowhere."""
    pumps, writers = [], []

    async def pump(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def join(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        writers.extend([writer, far_writer])
        pumps.extend(map(asyncio.create_task, [pump(reader, far_writer), pump(far_reader, writer)]))

    def fall_silent():
        for each in pumps:
            each.cancel()

    async with await asyncio.start_server(join, "127.0.0.1") as listener:
        yield listener.sockets[0].getsockname()[1], fall_silent
        fall_silent()
        for writer in writers:
            writer.close()


async def test_a_silent_failover_is_waited_out_once(postgres):
    async with relay_to(postgres.port) as (port, fall_silent):
        database = Database(parse_database_url(postgres.new_database()).set(port=port), patience=2)
        leases = [database.append, database.look_up, database.read, database.write]
        for lease in leases:
            await asyncio.gather(ask(lease()), ask(lease()))
        fall_silent()
        with pytest.raises(StorageError, match="does not answer"):
            await ask(database.read())
        for lease in leases:
            assert await asyncio.gather(ask(lease()), ask(lease())) == [1, 1]
        await database.close()


async def test_a_call_joins_the_next_batch_and_a_bad_one_fails_alone():
    async def invert(numbers):
        seen.append(numbers)
        await asyncio.sleep(0)
        return [1 / number for number in numbers]

    seen, batches = [], Batches(invert, 3)
    first = batches.add(1)
    await asyncio.sleep(0)
    answers = await asyncio.gather(first, *map(batches.add, [2, 0, 4, 5]), return_exceptions=True)
    assert isinstance(answers.pop(2), ZeroDivisionError)
    assert answers == [1, 0.5, 0.25, 0.2]
    assert (seen[0], seen[1], seen[-1]) == ([1], [2, 0, 4], [5])


async def test_a_wait_that_runs_out_leaves_no_waiter_and_fails_nothing_else(postgres):
    async def waiters():
        async with holder.read() as connection:
            return await connection.exec_driver_sql("SELECT 1 FROM pg_locks WHERE NOT granted")

    async def nobody_waits():
        return not await waiters()

    url = parse_database_url(postgres.new_database())
    holder, hasty = Database(url, patience=None), Database(url, patience=2)
    async with holder.write() as connection:
        await connection.exec_driver_sql("CREATE TABLE held (id int)")
    async with holder.write("name") as connection:
        await connection.exec_driver_sql("LOCK TABLE held")
        await ask(hasty.write())
        with pytest.raises(StorageError, match="lock timeout"):
            await ask(hasty.write("name"))
        assert (hasty.last_fault, await waiters()) == (None, [])
        with pytest.raises(StorageError, match="does not answer"):
            async with hasty.look_up() as looking:
                await looking.run(Prepared(select(column("id")).select_from(table("held"))), {})
        await eventually(nobody_waits)
    await holder.close()
    await hasty.close()
