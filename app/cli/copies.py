"""Backups, restores and the move to PostgreSQL."""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from app.base.errors import SetupError
from app.cli.installation import installation
from app.cli.transfer import transfer
from app.settings import parse_database_url, sqlite_url
from app.storage.faults import StorageError
from app.storage.migrate import migrate


async def backup(file: Path) -> int:
    async with installation() as settings:
        _require_new(file)
        # Written beside its place and then renamed, so that half a backup never has the name.
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder, "backup.db")
            try:
                rows = await transfer(settings.database, sqlite_url(draft), shown=str(file))
            except StorageError as fault:
                raise SetupError(f"Cannot copy the database to {file}: {fault}.") from None
            _make_single_file(draft)
            shutil.move(draft, file)
        return rows


async def restore(file: Path) -> int:
    async with installation(may_be_new=True) as settings:
        # A backup by an older version is migrated as a copy, and itself stays as it is.
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(shutil.copyfile(file, Path(folder, "backup.db")))
            # A server's own file may have its latest commits beside it.
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{file}-wal", f"{copy}-wal")
            _require_backup(copy, file)
            await migrate(sqlite_url(copy))
            return await transfer(sqlite_url(copy), settings.database)


async def copy_to_postgres(url: str) -> int:
    try:
        target = parse_database_url(url)
    except ValueError as error:
        raise SetupError(f"That is no database URL: {error}") from None
    if target.get_backend_name() != "postgresql":
        raise SetupError("The URL must name a PostgreSQL database.")
    async with installation() as settings:
        if settings.database.get_backend_name() != "sqlite":
            raise SetupError("HEARTS_DATABASE_URL must name the SQLite database, or be unset.")
        return await transfer(settings.database, target)


def _require_new(file: Path) -> None:
    if file.exists():
        raise SetupError(f"{file} already exists, and a backup overwrites nothing.")
    if not file.parent.is_dir():
        raise SetupError(f"There is no folder {file.parent} to write the backup in.")


def _make_single_file(path: Path) -> None:
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")


def _require_backup(copy: Path, shown: Path) -> None:
    try:
        with closing(sqlite3.connect(copy)) as connection:
            connection.execute("SELECT version_num FROM alembic_version")
    except sqlite3.Error as error:
        raise SetupError(f"{shown} is not a backup of hearts-server: {error}.") from None
