import asyncio
import re
import shutil
import signal
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from datetime import datetime, timedelta
from itertools import chain, cycle, product
from zoneinfo import ZoneInfo

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

import app.main  # noqa: F401 - each package declares its own tables
from app.base.errors import SetupError
from app.matches.packing import Logged, unpack
from app.settings import parse_database_url, sqlite_url
from app.storage.database import Database
from app.storage.migrate import migrate
from app.storage.schema import metadata
from benchmarks import first_release
from tests.support.logs import parse_log, stored_log
from tests.support.release import RELEASED
from tests.support.servers import Server


async def test_the_migrations_make_the_schema_even_when_run_together(new_database_url):
    url = parse_database_url(new_database_url)
    await asyncio.gather(
        *(migrate(url) for _ in range(3 if "postgresql" in new_database_url else 1))
    )
    database = Database(url)
    async with database.read() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
        )
    await database.close()
    assert differences == []


async def test_a_database_from_a_newer_version_is_left_alone(tmp_path):
    await migrate(sqlite_url(tmp_path / "hearts.db"))
    with closing(sqlite3.connect(tmp_path / "hearts.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(SetupError, match="newer version"):
        await migrate(sqlite_url(tmp_path / "hearts.db"))


KILLED_AT = """
import os, signal
from app.base.logs import log
from app.cli import main
def info(event, **fields):
    log.warning(event, **fields)
    if fields.get("left") == 100 or fields.get("players_done"):
        os.kill(os.getpid(), signal.SIGKILL)
log.info = info
main()
"""


@pytest.mark.slow
async def test_a_migration_that_is_killed_loses_nothing_and_goes_on_at_the_next_start(
    tmp_path, new_database_url, visitor
):
    count, server = 1100, Server(tmp_path, database_url=new_database_url)
    await first_release.fill(parse_database_url(new_database_url), count)
    await server.execute("INSERT INTO facts VALUES ('timezone', 'Asia/Phnom_Penh')")

    server.launch(KILLED_AT)
    assert server.process.wait(120) == -signal.SIGKILL
    assert re.findall(r'"left": (\d+)', server.log) == ["600", "100"]
    # The first step was committed, and the second was cut short.
    assert await server.execute("SELECT count(log) FROM matches") == [(500,)]
    server.launch(KILLED_AT.replace("== 100", "== -1"))
    assert server.process.wait(120) == -signal.SIGKILL
    assert "counting_leaderboards" in server.log

    server.process = None
    samples = [first_release.played(each) for each in range(first_release.SAMPLES)]
    with server:
        stored = await server.execute("SELECT log FROM matches ORDER BY id")
        assert len(stored) == count
        for (log,), (_, rows) in zip(stored, cycle(samples)):
            assert unpack(log) == [Logged(seat, move, seat != 0) for seat, move in chain(*rows)]
        # No board was stored, so these can only have been counted from the results.
        wins = sum(end.winner == 0 for end, _ in samples) * count // len(samples)
        reader, today = visitor(server), datetime.now(ZoneInfo("Asia/Phnom_Penh")).date()
        days = [today - timedelta(back) for back in range(first_release.DAYS + 1)]
        for queries in ([{}], [{"period": "day", "date": str(day)} for day in days]):
            boards = [await reader.leaderboard(limit=100, **query) for query in queries]
            assert sum(entry.wins for board in boards for entry in board.entries) == wins


async def test_an_upgrade_keeps_every_move_and_who_made_it(tmp_path):
    server = Server(tmp_path)
    server.file.parent.mkdir()
    shutil.copy(RELEASED / "1.0.0" / "hearts.db", server.file)
    texts = defaultdict(list)
    for table in ("match_id, plays FROM moves ORDER BY seq", "id, plays FROM offline_matches"):
        for match_id, plays in await server.execute(f"SELECT {table}"):
            texts[match_id] += plays.split()
    sitters = await server.execute("SELECT match_id, seat FROM seats")
    sitters += await server.execute("SELECT id, 0 FROM offline_matches")
    erased = "SELECT match_id FROM seats GROUP BY match_id HAVING count(user_id) = 0"
    erased, began = {row[0] for row in await server.execute(erased)}, time.time()
    await migrate(sqlite_url(server.file))

    kept = {row[0] for row in await server.execute("SELECT id FROM matches")}
    assert erased
    assert kept == {match_id for match_id, _ in sitters} - erased
    for match_id in kept:
        words = texts[match_id]
        moves = parse_log(" ".join(words).replace("*", ""))
        assert await stored_log(server, match_id) == [
            Logged(seat, move, word.endswith("*") or (match_id, seat) not in sitters)
            for word, (seat, move) in zip(words, moves, strict=True)
        ]
    assert set(await server.execute("SELECT kind, status FROM matches")) == {
        *product(["ranked", "practice"], ["playing", "over", "abandoned"]),
        *product(["friends", "quick"], ["waiting", "playing", "over", "abandoned"]),
    }
    ((opened_at,),) = await server.execute("SELECT min(opened_at) FROM open_logs")
    assert opened_at / 1e6 >= began
