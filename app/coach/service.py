"""Decides who may have a hint or a review."""

from sqlalchemy import select

from app.accounts.sessions import Caller
from app.coach import advice
from app.coach.schemas import Hint, Review
from app.hearts import Seat, View, ticket_match_seed
from app.hearts.seats import SOUTH
from app.storage.database import Database
from app.storage.schema import is_id, offline_matches, tickets
from app.tables.lobby import Lobby
from app.tables.log import read_log
from app.tables.roster import Status
from app.web.limits import REPLAYS_A_USER, Limiter
from app.web.problems import Fault, ProblemError
from app.workers import Worker


class Coach:
    def __init__(self, database: Database, lobby: Lobby, worker: Worker, limiter: Limiter) -> None:
        self._database, self._lobby, self._worker, self._limiter = database, lobby, worker, limiter

    async def hint(self, caller: Caller, match_id: str) -> Hint:
        roster, seat = await self._lobby.seat_in(caller, match_id)
        if not roster.gives_hints:
            raise ProblemError(Fault.HINTS_NOT_ALLOWED)
        match = await self._lobby.current(roster)
        if roster.status is not Status.PLAYING or seat not in match.awaited():
            raise ProblemError(Fault.NO_DECISION)
        return advice.hint(View.of(match, seat), match.seq)

    async def review(self, caller: Caller, match_id: str) -> Review:
        await self._limiter.spend(REPLAYS_A_USER, caller.id)
        played = await self._offline(caller, match_id) or await self._online(caller, match_id)
        return await self._worker.run(advice.review, *played)

    async def _offline(self, caller: Caller, match_id: str) -> tuple[str, str, Seat] | None:
        query = (
            select(tickets.c.seed, offline_matches.c.ticket_index, offline_matches.c.plays)
            .join_from(offline_matches, tickets)
            .where(offline_matches.c.id == match_id, tickets.c.owner_id == caller.id)
        )
        async with self._database.read() as connection:
            row = (await connection.execute(query)).first() if is_id(match_id) else None
        return (ticket_match_seed(row.seed, row.ticket_index), row.plays, SOUTH) if row else None

    async def _online(self, caller: Caller, match_id: str) -> tuple[str, str, Seat]:
        roster, seat = await self._lobby.seat_in(caller, match_id)
        if roster.status is not Status.OVER:
            raise ProblemError(Fault.MATCH_NOT_OVER)
        async with self._database.read() as connection:
            return roster.seed, await read_log(connection, match_id), seat
