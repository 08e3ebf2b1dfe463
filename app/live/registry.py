"""The tables in this node's memory. One is there only while somebody is using it."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.base.metrics import TABLES
from app.hearts import Match, Seat
from app.live.cluster import Cluster, is_connected
from app.live.cluster.news import Item
from app.live.game import Game, Services
from app.live.table import Table
from app.matches.roster import Roster


class Registry:
    def __init__(self, services: Services, cluster: Cluster | None) -> None:
        self.tables: dict[str, Table] = {}
        self._services, self._cluster = services, cluster

    @contextmanager
    def visit(self, roster: Roster) -> Iterator[Table]:
        """The match's one table on this node. A new one has yet to read its log."""
        if roster.id not in self.tables:
            self.tables[roster.id] = Table(Game(roster, self._services), self._cluster)
            TABLES.inc()
        table = self.tables[roster.id]
        table.visitors += 1
        try:
            yield table
        finally:
            table.visitors -= 1
            if not table.visitors:
                del self.tables[roster.id]
                TABLES.dec()

    async def current(self, roster: Roster) -> Match:
        with self.visit(roster) as table:
            await table.refresh()
            return table.game.match

    def changed(self, *match_ids: str) -> None:
        """Call this once a change to their rosters is committed."""
        for item in map(Item, match_ids):
            self.hear(item)
            if self._cluster:
                self._cluster.news.tell(item)

    def hear(self, item: Item) -> None:
        if table := self.tables.get(item.match_id):
            if item.said:
                table.say(*item.said, is_from_peer=True)
            else:
                table.refresh_soon()

    def connected(self, roster: Roster) -> list[Seat]:
        here = self.tables[roster.id].outboxes if roster.id in self.tables else {}
        return [seat for seat in roster.people if is_connected(seat, roster, here, self._cluster)]
