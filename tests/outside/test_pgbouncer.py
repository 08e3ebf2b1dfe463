"""Through a real PgBouncer with its default settings, and with nothing added to the URL."""

import asyncio

import pytest
from sqlalchemy import text

from app.settings import parse_database_url
from app.storage.postgres import postgres_engine
from tests.outside.programs import pgbouncer
from tests.support.people import play_to_the_end
from tests.support.servers import Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["session", "transaction"])
def pooled(request, postgres):
    with pgbouncer(postgres, request.param) as port:
        yield lambda: postgres.new_database().replace(f":{postgres.port}/", f":{port}/")


async def test_a_server_migrates_plays_and_backs_up(pooled, tmp_path, member):
    with Server(tmp_path / "old", database_url=pooled()) as server:
        player = await member(server)
        await play_to_the_end(player, (await player.create_match("easy")).id)
        assert server.run("backup", tmp_path / "backup.db").returncode == 0
        assert server.metric("hearts_storage_faults_total") == 0
    restored = Server(tmp_path / "new", database_url=pooled())
    assert restored.run("restore", tmp_path / "backup.db").returncode == 0
    assert await restored.execute("SELECT count(*) FROM results") == [(1,)]


async def test_statements_with_values_work_outside_a_transaction(pooled):
    engine = postgres_engine(parse_database_url(pooled()))

    async def count():
        async with engine.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
            driver = (await connection.get_raw_connection()).driver_connection
            for n in range(30):
                assert await connection.scalar(text("SELECT 1 + :n"), {"n": n}) == n + 1
                assert await driver.fetchval("SELECT cardinality($1::int[])", [7] * n) == n

    try:
        await asyncio.gather(*(count() for _ in range(5)))
    finally:
        await engine.dispose()


@pytest.mark.parametrize(("query", "is_prepared"), [("", True), ("?pgbouncer=true", False)])
async def test_a_direct_connection_keeps_its_prepared_statements(postgres, query, is_prepared):
    engine = postgres_engine(parse_database_url(postgres.new_database() + query))
    async with engine.connect() as connection:
        prepared = await connection.scalar(text("SELECT count(*) FROM pg_prepared_statements"))
    await engine.dispose()
    assert bool(prepared) == is_prepared
