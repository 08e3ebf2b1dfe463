"""Who is connected at other nodes. It lives in the database, so losing Redis does not lose it."""

import asyncio
import time

from sqlalchemy import delete, select

from app.base.calendar import now
from app.base.ids import new_id
from app.live.cluster.schema import nodes
from app.live.outbox import Outbox
from app.matches.claims import Claim, Claims, Granted, Release
from app.matches.roster import Roster, Sitter
from app.storage.database import Database, upsert
from app.storage.faults import StorageError

DEAD_AFTER_SECONDS = 5
FORGOTTEN_AFTER_SECONDS = 600


class Presence:
    def __init__(self, database: Database) -> None:
        self.node_id = new_id()
        self._database, self._claims = database, Claims(database, self.node_id)
        self._heard: dict[str, tuple[int, float]] = {}
        self._living: set[str] = set()
        self._unreleased: set[Release] = set()

    def is_elsewhere(self, sitter: Sitter | None) -> bool:
        return sitter is not None and sitter.node_id in self._living

    def silence_of(self, node_id: str | None) -> float | None:
        """Seconds since its last beat. None for a node that is not known."""
        heard = self._heard.get(node_id or "")
        return time.monotonic() - heard[1] if heard else None

    def others(self, roster: Roster) -> frozenset[object]:
        """Names each socket that another node has claimed, living or not."""
        return frozenset(
            (sitter.place, sitter.seated_at, sitter.openings)
            for sitter in roster.sitters
            if sitter and sitter.node_id not in (None, self.node_id)
        )

    async def claim(self, match_id: str, outbox: Outbox) -> Granted | None:
        """Note that the seat's socket is now here, unless a later one has it."""
        claim = Claim(match_id, outbox.seat, outbox.seated_at, outbox.page, outbox.attempt)
        if granted := await self._claims.claim(claim):
            outbox.opening = granted.opening
        return granted

    async def release(self, match_id: str, outbox: Outbox) -> None:
        """If storage is away, `release_the_rest` tries again."""
        await self._release(Release(match_id, outbox.seat, outbox.seated_at, outbox.opening, now()))

    async def release_the_rest(self) -> None:
        unreleased, self._unreleased = self._unreleased, set()
        await asyncio.gather(*map(self._release, unreleased))

    async def _release(self, release: Release) -> None:
        try:
            await self._claims.release(release)
        except StorageError:
            self._unreleased.add(release)

    async def beat(self) -> bool:
        """Show that this node lives. Returns whether another has come or gone.

        Nodes count beats and never compare times, so their clocks need not agree.
        """
        async with self._database.write_at_once() as connection:
            own = upsert(connection, nodes).values(id=self.node_id, beats=0)
            await connection.execute(
                own.on_conflict_do_update(index_elements=["id"], set_={"beats": nodes.c.beats + 1})
            )
            others = await connection.execute(select(nodes).where(nodes.c.id != self.node_id))
            silences = self._silences({row.id: row.beats for row in others})
            if dead := [node for node in silences if silences[node] > FORGOTTEN_AFTER_SECONDS]:
                await connection.execute(delete(nodes).where(nodes.c.id.in_(dead)))
        before, self._living = (
            self._living,
            {n for n in silences if silences[n] < DEAD_AFTER_SECONDS},
        )
        return before != self._living

    def _silences(self, beats: dict[str, int]) -> dict[str, float]:
        moment, heard = time.monotonic(), self._heard
        self._heard = {
            node: heard[node] if node in heard and heard[node][0] == count else (count, moment)
            for node, count in beats.items()
        }
        return {node: moment - last for node, (_, last) in self._heard.items()}
