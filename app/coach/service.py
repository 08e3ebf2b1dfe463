"""Decides who may have a hint or a review."""

from app.auth.sessions import Caller
from app.coach import advice
from app.coach.bodies import Hint
from app.hearts import View
from app.live.registry import Registry
from app.matches.log import read_log
from app.matches.own_moves import credited_to
from app.matches.packing import pack
from app.matches.roster import Status, roster_for
from app.matches.worker import Worker
from app.storage.database import Database
from app.web.limits import REPLAYS_A_USER, Limiter
from app.web.problems import Fault, ProblemError


class Coach:
    def __init__(
        self, database: Database, registry: Registry, worker: Worker, limiter: Limiter
    ) -> None:
        self._database, self._registry = database, registry
        self._worker, self._limiter = worker, limiter

    async def hint(self, caller: Caller, match_id: str) -> Hint:
        async with self._database.read() as connection:
            roster, seat = await roster_for(connection, match_id, caller.id)
        if not roster.gives_hints:
            raise ProblemError(Fault.HINTS_NOT_ALLOWED)
        match = await self._registry.current(roster)
        if roster.status is not Status.PLAYING or seat not in match.awaited():
            raise ProblemError(Fault.NO_DECISION)
        return advice.hint(View.of(match, seat), match.seq)

    async def review(self, caller: Caller, match_id: str) -> str:
        """A `Review`, as JSON."""
        async with self._database.read() as connection:
            roster, seat = await roster_for(connection, match_id, caller.id)
            if roster.status is not Status.OVER:
                raise ProblemError(Fault.MATCH_NOT_OVER)
            log = await read_log(connection, match_id)
        if roster.kind.terms.is_shared and (sitter := roster.sitter_of(caller.id)):
            log = credited_to(sitter, log)
        async with self._limiter.spending((REPLAYS_A_USER, caller.id)):
            return await self._worker.run(advice.review_json, roster.seed, pack(log), seat)
