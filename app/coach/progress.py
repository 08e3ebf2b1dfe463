"""Prices matches when their player asks, so that finishing one costs nothing more."""

from collections.abc import Mapping
from contextlib import suppress

from app.base.lanes import Lane, LaneFullError, require_client
from app.coach import advice
from app.coach.bodies import PricedMatch, Progress
from app.coach.prices import Price, read_prices, store_price
from app.coach.transcript import Transcript, read_transcript
from app.matches.worker import Worker
from app.ranking.record import Completed
from app.storage.database import Database
from app.web.limits import PRICINGS_A_USER, WAITING_PRICINGS, Limiter
from app.web.problems import ProblemError

HANDS_A_CALL = 50
"""A call begins no further match once it has priced so many."""
LONGEST_WAIT_SECONDS = 3


class Pricer:
    def __init__(self, database: Database, worker: Worker, limiter: Limiter) -> None:
        self._database, self._worker, self._limiter = database, worker, limiter
        # One at a time, so that a rush of charts leaves the worker's lane to uploads and reviews.
        bounds = (WAITING_PRICINGS, LONGEST_WAIT_SECONDS) if limiter.is_on else ()
        self._lane = Lane("pricings", 1, *bounds)

    async def progress(self, user_id: str) -> Progress:
        known = await self._read(user_id)
        if not all(known.values()):
            await self._limiter.spend(PRICINGS_A_USER, user_id)
            # A busy node still shows what it has.
            with suppress(LaneFullError):
                async with self._lane:
                    await self._price_some(user_id)
            known = await self._read(user_id)
        return _progress(known)

    async def _read(self, user_id: str) -> dict[Completed, Price | None]:
        async with self._database.read() as connection:
            return await read_prices(connection, user_id)

    async def _price_some(self, user_id: str) -> None:
        hands = 0
        # Read again, since the call before this one in the lane may have been the same user's.
        for result, stored in (await self._read(user_id)).items():
            if not stored and hands < HANDS_A_CALL:
                await require_client()
                hands += await self._price(user_id, result)

    async def _price(self, user_id: str, result: Completed) -> int:
        """Returns the match's length. Each is stored at once, in case the caller goes."""
        costs, length = [], 1
        if transcript := await self._transcript(user_id, result):
            length = transcript.length
            for part in transcript.parts():
                costs += await self._worker.run(advice.price_hands, transcript, part)
        async with self._database.write(user_id) as connection:
            await store_price(connection, user_id, result, Price(len(costs), sum(costs)))
        return length

    async def _transcript(self, user_id: str, result: Completed) -> Transcript | None:
        """A match that the user cannot review has no hands to count, and must not stay pending."""
        with suppress(ProblemError):
            async with self._database.read() as connection:
                return await read_transcript(connection, result.match_id, user_id)
        return None


def _progress(known: Mapping[Completed, Price | None]) -> Progress:
    matches = [
        PricedMatch(
            match_id=result.match_id,
            finished_at=result.finished_at,
            hands=price.hands,
            points_lost=price.cost / advice.POINT,
        )
        for result, price in known.items()
        if price and price.hands
    ]
    return Progress(matches=matches[::-1], pending=sum(not price for price in known.values()))
