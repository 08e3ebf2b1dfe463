"""Brings a database up to this version's schema, in steps that are each one transaction.

A migration with many rows to change defines `convert_some(connection)`, which changes a few and
returns how many are left. That is one step, and is repeated until none are, before its `upgrade`.
So memory is bounded, and a migration that is stopped goes on from where it was.
"""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import Script, ScriptDirectory
from sqlalchemy import URL, Connection
from sqlalchemy.exc import DBAPIError

from app.base.errors import SetupError
from app.base.logs import log
from app.storage.database import Database
from app.storage.faults import StorageError, cause_of, outages_as_storage_errors
from app.storage.sqlite import sqlite_path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the migrations inside the package, and a checkout keeps them beside it.
_IN_WHEEL = _PACKAGE / "migrations"
MIGRATIONS = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent / "migrations"


async def migrate(url: URL, shown: str = "") -> None:
    """`shown` names the database in an error, where its own path would mean nothing to the user."""
    try:
        async with outages_as_storage_errors():
            await _open_and_upgrade(url)
    except (StorageError, DBAPIError, TypeError, ValueError) as fault:
        # The last two are how a wrong option in the URL is answered.
        name = shown or describe(url)
        raise SetupError(f"Cannot open the database {name}: {cause_of(fault)}.") from None


async def _open_and_upgrade(url: URL) -> None:
    path = sqlite_path(url)
    if path and not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
    # With foreign keys on, rebuilding a SQLite table would cascade into its children.
    database = Database(url, patience=None, foreign_keys=False)
    scripts = list(ScriptDirectory.from_config(alembic_config()).walk_revisions())
    try:
        while True:
            async with database.write("migrations") as connection:
                if not await connection.run_sync(lambda sync: _take_step(sync, scripts)):
                    break
    finally:
        await database.close()


def describe(url: URL) -> str:
    """The database's name in a message, with no password."""
    return str(sqlite_path(url) or url.set(drivername="postgresql", query={}))


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _take_step(connection: Connection, newest_first: list[Script]) -> bool:
    """Returns whether there was one to take."""
    current = MigrationContext.configure(connection).get_current_revision()
    if current == newest_first[0].revision:
        return False
    script = next((each for each in newest_first if each.down_revision == current), None)
    if not script:
        raise SetupError("The database was made by a newer version of hearts-server: upgrade it.")
    convert_some = getattr(script.module, "convert_some", None)
    if convert_some and (left := convert_some(connection)):
        log.info("migrating", to=script.revision, left=left)
    else:
        command.upgrade(alembic_config(connection), script.revision)
    return True
