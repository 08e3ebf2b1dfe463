"""Acts on notices: closes the sockets of ended sessions, and has changed tables read again."""

import time

from app.auth import notices
from app.auth.sessions import ended_among
from app.live.cluster.news import Item
from app.live.registry import Registry
from app.storage.database import Database

KEPT_SECONDS = 15
"""From when a node first saw the notice, so that no two clocks need agree."""
SESSIONS_A_QUERY = 500


class NoticeReader:
    def __init__(self, database: Database, registry: Registry) -> None:
        self._database, self._registry = database, registry
        self._seen_at: dict[str, float] = {}
        self._last_read_at = time.monotonic()

    async def read(self) -> None:
        started_at = time.monotonic()
        async with self._database.look_up() as connection:
            posted = await notices.read_all(connection)
        moment = time.monotonic()
        for notice_id in posted.keys() - self._seen_at.keys():
            self._registry.sign_outs.end(posted[notice_id])
            self._registry.hear(Item(posted[notice_id]))
        self._seen_at = {each: self._seen_at.get(each, moment) for each in posted}
        if moment - self._last_read_at >= KEPT_SECONDS:
            await self._check_every_session()
        self._last_read_at = started_at

    async def take_down_old(self) -> None:
        long_ago = time.monotonic() - KEPT_SECONDS
        old = [each for each, seen_at in self._seen_at.items() if seen_at < long_ago]
        await self._database.in_parts(old, notices.take_down)

    async def _check_every_session(self) -> None:
        """After a silence in which another node may have taken a notice down."""
        sign_outs = self._registry.sign_outs
        ids = sign_outs.session_ids
        for start in range(0, len(ids), SESSIONS_A_QUERY):
            async with self._database.read() as connection:
                ended = await ended_among(connection, ids[start : start + SESSIONS_A_QUERY])
            for session_id in ended:
                sign_outs.end(session_id)
