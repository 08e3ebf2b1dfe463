import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

import app.main  # noqa: F401 - each package declares its own tables
from app.base.errors import SetupError
from app.settings import parse_database_url, sqlite_url
from app.storage.database import Database
from app.storage.migrate import migrate
from app.storage.schema import metadata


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
