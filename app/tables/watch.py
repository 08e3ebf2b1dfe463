"""The node's one timer: it ends waits, and finds the changes whose news was lost."""

import asyncio
from itertools import count

from sqlalchemy import bindparam, func, select

from app.operations.logs import log
from app.storage.database import Database, StorageError
from app.storage.schema import matches, moves
from app.tables.cluster import Cluster
from app.tables.hall import Hall
from app.tables.lobby import Lobby
from app.web.handlers import report_storage_fault

TICK_SECONDS = 0.5
TICKS_A_LOOK = 6
"""While Redis is away, every tick looks."""
TABLES_A_QUERY = 500

_LAST_ROW = select(func.max(moves.c.seq)).where(moves.c.match_id == matches.c.id).scalar_subquery()
_PROGRESS = select(matches.c.id, matches.c.revision, _LAST_ROW).where(
    matches.c.id.in_(bindparam("ids", expanding=True))
)


async def keep_watch(database: Database, hall: Hall, lobby: Lobby, cluster: Cluster | None) -> None:
    was_failing = False
    for tick in count():
        try:
            if cluster and await cluster.presence.beat():
                for table in hall.tables.values():
                    if table.game.roster.is_shared:
                        table.refresh_soon()
            await lobby.end_waits()
            is_full_look = tick % TICKS_A_LOOK == 0
            if is_full_look or (cluster and not cluster.news.is_up):
                await _look(database, hall, with_solo=is_full_look and cluster is not None)
        except StorageError as fault:
            if not was_failing:
                report_storage_fault(fault)
            was_failing = True
        except Exception:
            log.exception("watch_failed")
        else:
            was_failing = False
        await asyncio.sleep(TICK_SECONDS)


async def _look(database: Database, hall: Hall, with_solo: bool) -> None:
    ids = [key for key, table in hall.tables.items() if with_solo or table.game.roster.is_shared]
    for start in range(0, len(ids), TABLES_A_QUERY):
        async with database.read() as connection:
            rows = await connection.execute(_PROGRESS, {"ids": ids[start : start + TABLES_A_QUERY]})
        for match_id, revision, last_row in rows:
            if table := hall.tables.get(match_id):
                has_moved = last_row is not None and last_row >= table.game.match.seq
                if has_moved or revision > table.game.roster.revision or table.game.is_behind:
                    table.refresh_soon()
