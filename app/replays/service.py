"""Makes a finished match's link, takes it back, and answers whoever opens it."""

from app.auth.sessions import Caller
from app.coach.advice import review_json
from app.coach.transcript import transcript_of
from app.matches import shares
from app.matches.roster import finished_for, roster_for
from app.replays.cast import cast_of
from app.replays.reviews import RecentReviews
from app.storage.database import Database
from app.web.problems import Fault, ProblemError


class Replays:
    def __init__(self, database: Database, reviews: RecentReviews) -> None:
        self._database, self._reviews = database, reviews

    async def share(self, caller: Caller, match_id: str) -> str:
        """Returns the token."""
        async with self._database.write(caller.id) as connection:
            roster, sharer = await finished_for(connection, match_id, caller.id)
            return await shares.share(connection, roster.id, sharer)

    async def take_back(self, caller: Caller, match_id: str) -> None:
        async with self._database.write(caller.id) as connection:
            roster, _ = await roster_for(connection, match_id, caller.id)
            await shares.take_back(connection, roster, caller.id)

    async def watch(self, token: str, address: str) -> bytes:
        """A `SharedMatch`, as JSON. The link and the names are read anew each time."""
        async with self._database.snapshot() as connection:
            if not (shared := await shares.find_shared(connection, token)):
                raise ProblemError(Fault.UNKNOWN_REPLAY)
            players = await cast_of(connection, shared)
            transcript = await transcript_of(connection, *shared)
        hands, roster = await self._reviews.hands_of(transcript, address), shared.roster
        return review_json(
            transcript, hands, kind=roster.kind, difficulty=roster.difficulty, players=players
        )
