"""Decides who may have a hint or a review."""

from app.auth.sessions import Caller
from app.coach import advice
from app.coach.bodies import Hint
from app.coach.transcript import read_transcript
from app.hearts import View
from app.live.registry import Registry
from app.matches.roster import Status, roster_for
from app.matches.worker import Worker
from app.storage.database import Database
from app.web.limits import REPLAYS_A_USER, Limiter
from app.web.problems import Fault, ProblemError

DEAREST_REVIEW = 10
"""A long match counts as several, but never as so many that it could not be had."""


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

    async def review(self, caller: Caller, match_id: str) -> bytes:
        """A `Review`, as JSON."""
        async with self._database.read() as connection:
            transcript = await read_transcript(connection, match_id, caller.id)
        parts, hands = transcript.parts(), []
        allowances = [(REPLAYS_A_USER, caller.id)] * min(len(parts), DEAREST_REVIEW)
        async with self._limiter.spending(*allowances):
            for part in parts:
                hands += await self._worker.run(advice.review_hands, transcript, part)
        return advice.review_json(transcript, hands)
