"""What it takes to upgrade a large database of the first release."""

import time
from collections.abc import AsyncIterator

import httpx
from sqlalchemy import text

from app.settings import parse_database_url
from app.storage.database import Database
from benchmarks import first_release
from benchmarks.node import server
from benchmarks.report import Result
from benchmarks.rig import Rig

MATCHES = 100_000


async def migration(rig: Rig) -> AsyncIterator[Result]:
    count = rig.scaled(MATCHES)
    least_kib, _, _ = await _upgrade(rig, count // 10)
    kib, seconds, longest = await _upgrade(rig, count)
    basis = (
        f"{kib / 1024:.0f} MiB against {least_kib / 1024:.0f} MiB; serving after {seconds:.0f} s"
    )
    yield Result(
        f"Peak memory to migrate {count:,} matches", kib / least_kib, "of a tenth", 1.2, basis
    )
    yield Result("Longest folded log", longest, "bytes", 1500, f"{count:,} matches")


async def _upgrade(rig: Rig, count: int) -> tuple[float, float, int]:
    """The server's peak memory, the seconds until it serves, and the longest log."""
    async with rig.emptied() as own:
        url = parse_database_url(str(own.database_url))
        await first_release.fill(url, count)
        began = time.monotonic()
        with server(own) as node:
            async with httpx.AsyncClient(timeout=None, trust_env=False) as http:
                (await http.get(f"{node.url}/healthz")).raise_for_status()
            kib, seconds = node.peak_kib, time.monotonic() - began
        migrated = Database(url)
        async with migrated.read() as connection:
            longest = await connection.scalar(text("SELECT max(length(log)) FROM matches"))
        await migrated.close()
    return kib, seconds, int(longest or 0)
