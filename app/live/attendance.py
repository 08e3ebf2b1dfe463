"""Who has a socket at a shared table, since when the others have had none, and so who is host."""

from collections.abc import Collection, Container, Sequence
from datetime import datetime, timedelta

from app.base.calendar import now
from app.hearts import Seat
from app.live.cluster import Cluster
from app.matches import seating
from app.matches.roster import Roster, Sitter, Status
from app.matches.seating import Sitting
from app.storage.connection import Connection
from app.storage.database import Database

HOSTS_ABSENCE = timedelta(seconds=20)
"""After it, someone who is connected stands in as the host of a waiting table."""
TIME_TO_CONNECT = timedelta(seconds=10)


class Attendance:
    def __init__(self, database: Database, cluster: Cluster | None) -> None:
        self._database, self._cluster, self._started_at = database, cluster, now()
        self._closed: dict[Sitting, datetime] = {}
        """The sockets that have lately closed here, which a roster may not show yet."""
        self._unsaved: dict[Sitting, datetime | None] = {}

    def note(self, sitting: Sitting, *, is_open: bool) -> None:
        if not is_open:
            self._closed[sitting] = now()
        # With several nodes, the seat's claim and its release store the same.
        if not self._cluster:
            self._unsaved[sitting] = None if is_open else self._closed[sitting]

    async def save(self) -> None:
        """In the background, so that no hello waits for a commit."""

        async def store(connection: Connection, part: Sequence[Sitting]) -> None:
            await seating.set_gone_at(connection, {each: saving[each] for each in part})

        saving, self._unsaved = self._unsaved, {}
        try:
            await self._database.in_parts([*saving], store)
        except BaseException:
            self._unsaved = saving | self._unsaved
            raise
        long_ago = now() - HOSTS_ABSENCE
        self._closed = {each: at for each, at in self._closed.items() if at > long_ago}

    def connected(self, roster: Roster, here: Container[Seat]) -> list[Seat]:
        """Those who have sat longest come first."""
        presence = self._cluster.presence if self._cluster else None
        return [
            seat
            for seat in roster.people
            if seat in here or (presence and presence.is_elsewhere(roster.sitters[seat]))
        ]

    def gone_at(self, roster: Roster, sitter: Sitter) -> datetime | None:
        """When their last socket closed, or else when they sat down. None if its node died."""
        closed_here = self._closed.get(Sitting(roster.id, sitter.seat, sitter.seated_at))
        return max(filter(None, (closed_here, sitter.gone_at)), default=None)

    def host(self, roster: Roster, connected: Sequence[Seat]) -> Seat | None:
        passes_at = self.hosting_passes_at(roster, connected)
        return connected[0] if connected and passes_at and passes_at <= now() else roster.host

    def hosting_passes_at(self, roster: Roster, connected: Collection[Seat]) -> datetime | None:
        seat = roster.host
        if roster.status is not Status.WAITING or seat is None or seat in connected:
            return None
        if not (sitter := roster.sitters[seat]):
            return None
        last_seen = sitter.gone_at or max(self._lost_at(sitter), sitter.seated_at)
        return max(last_seen, self.gone_at(roster, sitter) or last_seen) + HOSTS_ABSENCE

    def expected(self, roster: Roster) -> list[Seat]:
        """The host, who may be sending the link, and those who have only just sat down."""
        since = now() - TIME_TO_CONNECT
        return [
            sitter.seat
            for sitter in filter(None, roster.sitters)
            if sitter.seat == roster.host
            or (sitter.seated_at > since and self.gone_at(roster, sitter) == sitter.seated_at)
        ]

    def _lost_at(self, sitter: Sitter) -> datetime:
        """For a socket whose close was never stored, since its node died."""
        silence = self._cluster.presence.silence_of(sitter.node_id) if self._cluster else None
        return self._started_at if silence is None else now() - timedelta(seconds=silence)
