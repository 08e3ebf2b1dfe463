import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from app.errors import SetupError
from app.settings import parse_database_url, sqlite_url
from app.storage.database import Database
from app.storage.migrate import migrate
from app.storage.schema import metadata
from hearts_client.models import Tokens
from tests.support.offline import sign, upload, wins
from tests.support.people import PASSWORD, play_to_the_end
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


@pytest.mark.parametrize("name", ["1.0.0"])
async def test_a_released_database_opens_whole(tmp_path, visitor, name):
    released = Path(__file__).parent / "released"
    held = json.loads((released / f"{name}.json").read_text())
    server = Server(tmp_path)
    server.file.parent.mkdir()
    shutil.copy(released / f"{name}.db", server.file)
    with server:
        player = visitor(server)
        await player.login(held["username"], PASSWORD)
        assert msgspec.to_builtins((await player.leaderboard()).me) == held["entry"]
        for match_id, scores in held["reviews"].items():
            review = await player.call("GET", f"/matches/{match_id}/review")
            assert [hand["scores"] for hand in review["hands"]] == scores
        async with player.table(held["unfinished"]) as table:
            assert msgspec.to_builtins(table.view) == held["view"]
        assert (await play_to_the_end(player, held["unfinished"])).phase == "over"
        ticket, tickets_wins = held["ticket"], wins(held["ticket"])
        receipts = await upload(player, *(sign(ticket, next(tickets_wins)[0]) for _ in range(2)))
        assert [status for status, _, _ in receipts] == ["duplicate", "credited"]
        guest = visitor(server, msgspec.convert(held["guest"], Tokens))
        assert [match.status for match in await guest.matches()] == ["playing"]
