"""Ready to play means able to commit."""

import asyncio
import time

from app.storage.database import Database
from app.storage.facts import set_fact
from app.storage.faults import StorageError

FRESH_SECONDS = 0.25


class Health:
    """Callers share a probe, so that a flood of checks is not a flood of commits."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._probe: asyncio.Task[None] | None = None
        self._probed_at, self._known_fault = 0.0, database.last_fault

    async def check(self) -> None:
        """Raises `StorageError` if a move could not be stored now."""
        is_stale = time.monotonic() - self._probed_at > FRESH_SECONDS
        is_stale |= self._database.last_fault is not self._known_fault
        if self._probe is None or (self._probe.done() and is_stale):
            self._probe = asyncio.create_task(self._write())
        try:
            await asyncio.shield(self._probe)
        except StorageError as fault:
            raise StorageError(str(fault)) from None

    async def _write(self) -> None:
        try:
            async with self._database.write_at_once() as connection:
                await set_fact(connection, "checked_at", str(time.time()))
        finally:
            self._probed_at, self._known_fault = time.monotonic(), self._database.last_fault
