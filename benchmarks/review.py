"""Whether the first person to ask a new node for a review waits longer than the others."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import closing
from math import ceil
from statistics import median
from time import perf_counter

from benchmarks.hall import CAP_SECONDS, LOOK_SECONDS
from benchmarks.node import server
from benchmarks.prepared import Prepared, empty_stock
from benchmarks.recordings import before_last_card
from benchmarks.report import Result
from benchmarks.rig import Rig
from benchmarks.wire import Http

STARTS, LATER_REVIEWS = 3, 5


async def review(rig: Rig) -> AsyncIterator[Result]:
    async with empty_stock(rig) as stock:
        # All are the same match, so each review is the same work.
        people = await stock.people(1 + LATER_REVIEWS)
        matches = await stock.matches(people, lambda _: before_last_card(0))
        await stock.end(matches)
        starts = [
            await _first_and_later(stock.rig, matches) for _ in range(ceil(STARTS * rig.tempo))
        ]
    first, later = map(median, zip(*starts, strict=True))
    basis = f"{first * 1000:,.0f} ms against {later * 1000:,.0f} ms, over {len(starts)} starts"
    yield Result("First review after a start", first / later, "later ones", 3, basis)


async def _first_and_later(rig: Rig, matches: Sequence[Prepared]) -> tuple[float, float]:
    seconds = []
    with server(rig) as node, closing(await Http.to(node.port)) as http:
        async with asyncio.timeout(CAP_SECONDS):
            while (await http.call("GET /healthz")).status != 200:  # noqa: ASYNC110
                await asyncio.sleep(LOOK_SECONDS)
        for match in matches:
            began = perf_counter()
            answer = await http.call(
                f"GET /api/v1/matches/{match.id}/review", match.people[0].token
            )
            seconds.append(perf_counter() - began)
            answer.json()
    return seconds[0], median(seconds[1:])
