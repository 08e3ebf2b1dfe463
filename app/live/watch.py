"""Compares this node's tables with the database, to find the changes whose news was lost."""

from itertools import count

from app.live.cluster import Cluster
from app.live.game import Game
from app.live.registry import Registry
from app.matches import queries
from app.storage.database import Database

TICKS_A_LOOK = 6
"""While Redis is away, every tick looks."""
TABLES_A_QUERY = 500


class Watch:
    def __init__(self, database: Database, registry: Registry, cluster: Cluster | None) -> None:
        self._database, self._registry, self._cluster = database, registry, cluster
        self._ticks = count()

    async def tick(self) -> None:
        cluster, is_full_look = self._cluster, next(self._ticks) % TICKS_A_LOOK == 0
        if cluster and await cluster.presence.beat():
            for match_id in self._shared_ids():
                self._registry.tables[match_id].refresh_soon()
        if cluster and is_full_look:
            await self._look(list(self._registry.tables))
        elif is_full_look or (cluster and not cluster.news.is_up):
            await self._look(self._shared_ids())

    def _shared_ids(self) -> list[str]:
        tables = self._registry.tables
        return [key for key, table in tables.items() if table.game.roster.kind.terms.is_shared]

    async def _look(self, ids: list[str]) -> None:
        for start in range(0, len(ids), TABLES_A_QUERY):
            some = ids[start : start + TABLES_A_QUERY]
            async with self._database.read() as connection:
                stored = await queries.progress(connection, some)
            for match_id in some:
                table = self._registry.tables.get(match_id)
                if table and _is_stale(table.game, stored.get(match_id)):
                    table.refresh_soon()


def _is_stale(game: Game, stored: queries.Progress | None) -> bool:
    if game.is_behind or not stored:
        return True
    has_moved = stored.last_row is not None and stored.last_row >= game.match.seq
    return has_moved or stored.revision > game.roster.revision
