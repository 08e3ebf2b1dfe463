"""Brings a database up to this version's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection

from app.errors import SetupError
from app.storage.database import StorageError, lock, storage_faults
from app.storage.engines import postgres_engine, sqlite_engine, sqlite_path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the migrations inside the package, and a checkout keeps them beside it.
_IN_WHEEL = _PACKAGE / "migrations"
MIGRATIONS = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent / "migrations"


async def migrate(url: URL, shown: str = "") -> None:
    """`shown` names the database in an error, where its own path would mean nothing to the user."""
    try:
        async with storage_faults():
            await _open_and_upgrade(url)
    except (StorageError, TypeError, ValueError) as fault:
        # The last two are how a wrong option in the URL is answered.
        raise SetupError(f"Cannot open the database {shown or describe(url)}: {fault}.") from None


async def _open_and_upgrade(url: URL) -> None:
    path = sqlite_path(url)
    if path and not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
    # With foreign keys on, rebuilding a SQLite table would cascade into its children.
    engine = sqlite_engine(path, writes=True, foreign_keys=False) if path else postgres_engine(url)
    try:
        async with engine.begin() as connection:
            await lock(connection, ["migrations"])
            await connection.run_sync(_upgrade)
    finally:
        await engine.dispose()


def describe(url: URL) -> str:
    """The database's name in a message, with no password."""
    return str(sqlite_path(url) or url.set(drivername="postgresql", query={}))


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _upgrade(connection: Connection) -> None:
    config = alembic_config(connection)
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if set(MigrationContext.configure(connection).get_current_heads()) - known:
        raise SetupError("The database was made by a newer version of hearts-server: upgrade it.")
    command.upgrade(config, "head")
