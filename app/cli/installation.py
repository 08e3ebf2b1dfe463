"""Opens the database that the settings name, for a command."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy.exc import DBAPIError

from app.base.errors import SetupError
from app.base.logs import configure_logs
from app.settings import Settings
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
    await migrate(settings.database)
    try:
        yield settings
    except (StorageError, DBAPIError) as fault:
        raise SetupError(f"The database cannot be used: {cause_of(fault)}.") from None
    except OSError as error:
        raise SetupError(f"Cannot use {error.filename}: {error.strerror}.") from None
