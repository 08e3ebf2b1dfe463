"""Opens the database that the settings name, for a command."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from sqlalchemy.exc import DBAPIError

from app.accounts.taken_names import fill_skeletons_if_due
from app.base.errors import SetupError
from app.base.logs import configure_logs
from app.settings import Settings
from app.storage.database import Database
from app.storage.faults import StorageError, cause_of
from app.storage.migrate import migrate
from app.storage.sqlite import sqlite_path


@asynccontextmanager
async def installation(*, may_be_new: bool = False) -> AsyncIterator[Settings]:
    settings = Settings.from_environment()
    configure_logs(settings.log_level)
    path = sqlite_path(settings.database)
    if path and not path.exists() and not may_be_new:
        raise SetupError(f"There is no database at {path}: check HEARTS_DATA_DIR.")
    await upgrade(settings)
    with _faults_in_one_line():
        yield settings


@asynccontextmanager
async def opened() -> AsyncIterator[tuple[Database, Settings]]:
    async with installation() as settings, _database(settings) as database:
        yield database, settings


async def upgrade(settings: Settings) -> None:
    """The migrations, and then what they leave undone because it needs this version's code."""
    await migrate(settings.database)
    with _faults_in_one_line():
        async with _database(settings) as database:
            await fill_skeletons_if_due(database)


@asynccontextmanager
async def _database(settings: Settings) -> AsyncIterator[Database]:
    database = Database(settings.database, patience=None)
    try:
        yield database
    finally:
        await database.close()


@contextmanager
def _faults_in_one_line() -> Iterator[None]:
    try:
        yield
    except (StorageError, DBAPIError) as fault:
        raise SetupError(f"The database cannot be used: {cause_of(fault)}.") from None
    except OSError as error:
        raise SetupError(f"Cannot use {error.filename}: {error.strerror}.") from None
