"""Keeps the reviews of links that were opened lately, since a whole chat opens one at once."""

from collections import OrderedDict
from weakref import WeakValueDictionary

from app.base.lanes import Lane
from app.coach.advice import WrittenHand, review_hands
from app.coach.transcript import Transcript
from app.matches.worker import Worker
from app.storage.database import bounded_lane
from app.web.limits import SHARED_REPLAYS_AN_ADDRESS, Limiter

PARTS_KEPT = 100
"""A part is up to 20 hands, and about 50 KB at most."""

_Part = tuple[Transcript, range]


class RecentReviews:
    def __init__(self, worker: Worker, limiter: Limiter) -> None:
        self._worker, self._limiter = worker, limiter
        self._kept: OrderedDict[_Part, list[WrittenHand]] = OrderedDict()
        self._turns: WeakValueDictionary[Transcript, Lane] = WeakValueDictionary()

    async def hands_of(self, transcript: Transcript, address: str) -> list[WrittenHand]:
        """Only what must be worked out counts against the address."""
        hands = []
        async with self._turns.setdefault(transcript, bounded_lane("links", 1)):
            for numbers in transcript.parts():
                hands += await self._written((transcript, numbers), address)
        return hands

    async def _written(self, part: _Part, address: str) -> list[WrittenHand]:
        if part not in self._kept:
            async with self._limiter.spending((SHARED_REPLAYS_AN_ADDRESS, address)):
                self._kept[part] = await self._worker.run(review_hands, *part)
        self._kept.move_to_end(part)
        if len(self._kept) > PARTS_KEPT:
            self._kept.popitem(last=False)
        return self._kept[part]
