"""The tables in this node's memory. One is there only while somebody is using it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from app.base.metrics import TABLES
from app.hearts import Match, Seat
from app.live.attendance import Attendance
from app.live.cluster import Cluster
from app.live.cluster.news import Item
from app.live.game import Game, Services
from app.live.sign_outs import SignOuts
from app.live.table import Table
from app.matches.roster import Roster
from app.matches.stored import Reader, Stored, Wanted
from app.web.problems import Fault, ProblemError


class Registry:
    def __init__(self, services: Services, cluster: Cluster | None) -> None:
        self.attendance = Attendance(services.database, cluster)
        self.sign_outs = SignOuts(services.database)
        self.tables: dict[str, Table] = {}
        self._services, self._cluster = services, cluster
        # Tables in play catch up through another, and so never queue behind newcomers.
        self._reader = Reader(services.database.look_up)
        self._visitors: Counter[str] = Counter()
        self._overtaken: set[str] = set()
        """Those that changed while the read for their table was on its way."""

    @contextmanager
    def visit(self, match_id: str) -> Iterator[None]:
        """Call `read` and `table_for` within it."""
        self._visitors[match_id] += 1
        try:
            yield
        finally:
            self._visitors[match_id] -= 1
            if not self._visitors[match_id]:
                del self._visitors[match_id]
                self._overtaken.discard(match_id)
                if self.tables.pop(match_id, None):
                    TABLES.dec()

    async def read(self, match_id: str, session_id: str | None = None) -> Stored | None:
        """A table that is here plays on meanwhile."""
        seq = table.game.match.seq if (table := self.tables.get(match_id)) else None
        return await self._reader.read(Wanted(match_id, seq, session_id))

    def table_for(self, stored: Stored) -> Table:
        """The match's one table on this node."""
        match_id = stored.roster.id
        if match_id not in self.tables:
            game = Game(stored, self._services)
            game.is_behind |= match_id in self._overtaken
            self.tables[match_id] = Table(game, self.attendance, self._cluster)
            TABLES.inc()
        return self.tables[match_id]

    async def current(self, roster: Roster) -> Match:
        with self.visit(roster.id):
            if not (stored := await self.read(roster.id)):
                raise ProblemError(Fault.UNKNOWN_MATCH)
            table = self.table_for(stored)
            await table.take_in(stored)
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
            elif item.timing:
                table.agree_soon(item.timing)
            else:
                table.refresh_soon()
        elif item.match_id in self._visitors:
            self._overtaken.add(item.match_id)

    def connected(self, roster: Roster) -> list[Seat]:
        outboxes = self.tables[roster.id].outboxes if roster.id in self.tables else {}
        here = [seat for seat, outbox in outboxes.items() if outbox.is_of(roster.sitters[seat])]
        return self.attendance.connected(roster, here)
