"""What it takes to upgrade a large database of the first release."""

import time
from collections.abc import AsyncIterator
from tempfile import TemporaryDirectory

import httpx
from sqlalchemy import text

from app.settings import parse_database_url
from app.storage.database import Database
from benchmarks import first_release
from benchmarks.node import server
from benchmarks.report import Result
from benchmarks.tables import scaled

MATCHES = 100_000


async def migration(database_url: str | None, scale: float) -> AsyncIterator[Result]:
    count = scaled(MATCHES, scale)
    least_kib, _, _ = await _upgrade(database_url, count // 10)
    kib, seconds, longest = await _upgrade(database_url, count)
    basis = (
        f"{kib / 1024:.0f} MiB against {least_kib / 1024:.0f} MiB; serving after {seconds:.0f} s"
    )
    yield Result(
        f"Peak memory to migrate {count:,} matches", kib / least_kib, "of a tenth", 1.2, basis
    )
    yield Result("Longest folded log", longest, "bytes", 1500, f"{count:,} matches")


async def _upgrade(database_url: str | None, count: int) -> tuple[float, float, int]:
    """The server's peak memory, the seconds until it serves, and the longest log."""
    with TemporaryDirectory() as folder:
        address = database_url or f"sqlite:///{folder}/hearts.db"
        database = Database(url := parse_database_url(address), patience=None)
        if database_url:
            # Beside the other parts' tables, which are of today's version.
            await _execute(database, "CREATE DATABASE hearts_migration")
            url = url.set(database="hearts_migration")
        try:
            await first_release.fill(url, count)
            began = time.monotonic()
            with server(url.render_as_string(hide_password=False)) as node:
                async with httpx.AsyncClient(timeout=None, trust_env=False) as http:
                    (await http.get(f"{node.url}/healthz")).raise_for_status()
                kib, seconds = node.peak_kib, time.monotonic() - began
            migrated = Database(url)
            longest = await _execute(migrated, "SELECT max(length(log)) FROM matches")
            await migrated.close()
        finally:
            if database_url:
                await _execute(database, "DROP DATABASE hearts_migration WITH (FORCE)")
            await database.close()
    return kib, seconds, longest


async def _execute(database: Database, statement: str) -> int:
    async with database.read() as connection:
        result = await connection.execute(text(statement))
        return int(result.scalar_one()) if result.returns_rows else 0
