"""What a node does by itself, and how often."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from datetime import timedelta
from functools import partial

from app.accounts.changes import delete_old_changes
from app.accounts.erase import delete_ended_guests
from app.auth.sessions import delete_expired_sessions
from app.base.logs import log
from app.live.attendance import Attendance
from app.live.cluster import Cluster
from app.live.notice_reader import KEPT_SECONDS
from app.live.registry import Registry
from app.live.watch import Watch
from app.lobby.expiry import Expiry
from app.lobby.repeats import delete_old_keys
from app.ranking.ties import fold_ties
from app.server.load import measure_load
from app.storage.database import Database
from app.storage.faults import StorageError, report_storage_fault

TICK_SECONDS = 0.5
SWEEP_SECONDS = 3600
LOOKS_AN_IDLE_TIME, LONGEST_IDLE_PAUSE = 30, 60
_SWEEPS = (delete_old_keys, delete_old_changes, delete_expired_sessions, delete_ended_guests)


def chores(
    database: Database, watch: Watch, attendance: Attendance, expiry: Expiry, idle_time: timedelta
) -> list[Coroutine[None, None, None]]:
    """Each runs for ever, and none waits for another."""
    idle_pause = min(LONGEST_IDLE_PAUSE, idle_time.total_seconds() / LOOKS_AN_IDLE_TIME)
    return [
        measure_load(),
        _repeat(watch.beat, TICK_SECONDS),
        _repeat(watch.tick, TICK_SECONDS),
        _repeat(watch.notices.read, TICK_SECONDS),
        _repeat(watch.notices.take_down_old, KEPT_SECONDS),
        _repeat(attendance.save, TICK_SECONDS),
        _repeat(partial(fold_ties, database), TICK_SECONDS),
        _repeat(expiry.end_waits, TICK_SECONDS),
        _repeat(expiry.end_idle_matches, max(TICK_SECONDS, idle_pause)),
        *(_repeat(partial(sweep, database), SWEEP_SECONDS) for sweep in _SWEEPS),
    ]


def cluster_chores(cluster: Cluster, registry: Registry) -> list[Coroutine[None, None, None]]:
    return [
        cluster.news.publish(),
        cluster.news.listen(registry.hear),
        _repeat(cluster.presence.release_the_rest, TICK_SECONDS),
    ]


async def _repeat(chore: Callable[[], Awaitable[None]], pause: float) -> None:
    was_failing = False
    while True:
        try:
            await chore()
        except StorageError as fault:
            if not was_failing:
                report_storage_fault(fault)
            was_failing = True
        except Exception:
            log.exception("chore_failed")
        else:
            was_failing = False
        await asyncio.sleep(pause)
