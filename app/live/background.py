"""A table's work that nobody awaits, and what becomes of its faults."""

import asyncio
from collections.abc import Coroutine

from app.base.logs import log
from app.storage.faults import StorageError, report_storage_fault
from app.web.problems import Fault

_chores: set[asyncio.Task[None]] = set()
"""The event loop holds a task only weakly."""


def reported(error: Exception) -> Fault:
    if isinstance(error, StorageError):
        report_storage_fault(error)
        return Fault.STORAGE_UNAVAILABLE
    log.error("table_failed", exc_info=error)
    return Fault.INTERNAL_ERROR


def in_background(chore: Coroutine[None, None, None]) -> None:
    async def run() -> None:
        try:
            await chore
        except StorageError:
            pass  # The watch tries again, and reports storage that stays away.
        except Exception as error:
            reported(error)

    task = asyncio.create_task(run())
    _chores.add(task)
    task.add_done_callback(_chores.discard)
