"""Opens the database that the settings name, for a command."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.errors import SetupError
from app.settings import Settings
from app.storage.database import StorageError
from app.storage.engines import sqlite_path
from app.storage.migrate import migrate


@asynccontextmanager
async def installation(*, may_be_new: bool = False) -> AsyncIterator[Settings]:
    settings = Settings.from_environment()
    path = sqlite_path(settings.database)
    if path and not path.exists() and not may_be_new:
        raise SetupError(f"There is no database at {path}: check HEARTS_DATA_DIR.")
    await migrate(settings.database)
    try:
        yield settings
    except StorageError as fault:
        raise SetupError(f"The database cannot be used: {fault}.") from None
    except OSError as error:
        raise SetupError(f"Cannot use {error.filename}: {error.strerror}.") from None
