"""Compares this node's tables with the database, to find the changes whose news was lost."""

from itertools import count

from app.live.cluster import Cluster
from app.live.game import Game
from app.live.notice_reader import NoticeReader
from app.live.registry import Registry
from app.matches import queries
from app.storage.database import Database

TICKS_A_LOOK = 6
"""While Redis is away, every tick looks."""
TABLES_A_QUERY = 500
SOLO_TABLES_A_LOOK = 1000
"""Nobody else moves at these, so on a busy node they can take turns."""


class Watch:
    def __init__(self, database: Database, registry: Registry, cluster: Cluster | None) -> None:
        self._database, self._registry, self._cluster = database, registry, cluster
        self.notices = NoticeReader(database, registry)
        self._ticks = count()
        self._solo_left: list[str] = []

    async def beat(self) -> None:
        if self._cluster and await self._cluster.presence.beat():
            for match_id in self._ids(are_shared=True):
                self._registry.tables[match_id].refresh_soon()

    async def tick(self) -> None:
        cluster, is_full_look = self._cluster, next(self._ticks) % TICKS_A_LOOK == 0
        if is_full_look or (cluster and not cluster.news.is_up):
            await self._look(self._ids(are_shared=True))
        if is_full_look and cluster:
            solo = self._solo_left or self._ids(are_shared=False)
            self._solo_left = solo[SOLO_TABLES_A_LOOK:]
            await self._look(solo[:SOLO_TABLES_A_LOOK])

    def _ids(self, *, are_shared: bool) -> list[str]:
        tables = self._registry.tables.items()
        return [key for key, each in tables if each.game.roster.kind.terms.is_shared == are_shared]

    async def _look(self, ids: list[str]) -> None:
        for start in range(0, len(ids), TABLES_A_QUERY):
            some = ids[start : start + TABLES_A_QUERY]
            async with self._database.read() as connection:
                stored = await queries.progress(connection, some)
            for match_id in some:
                table = self._registry.tables.get(match_id)
                # One in mid-move would look stale, and reading it again would only add to a load.
                if table and not table.is_busy and _is_stale(table.game, stored.get(match_id)):
                    table.refresh_soon()


def _is_stale(game: Game, stored: queries.Progress | None) -> bool:
    if game.is_behind or not stored:
        return True
    has_moved = stored.last_row is not None and stored.last_row >= game.match.seq
    return has_moved or stored.revision > game.roster.revision
