"""How near a node is to the load that it should be planned for."""

import asyncio
import math
import time

from app.base.metrics import LOAD, LOOP_LAG_SECONDS

PLANNED_SHARE = 0.7
"""Of its time that the event loop may work. As batches grow, it can take about twice the tables."""
PAUSE_SECONDS, MEMORY_SECONDS = 0.25, 10


async def measure_load() -> None:
    share = 0.0
    while True:
        began, worked = time.monotonic(), time.thread_time()
        await asyncio.sleep(PAUSE_SECONDS)
        seconds, worked = time.monotonic() - began, time.thread_time() - worked
        share += (worked / seconds - share) * (1 - math.exp(-seconds / MEMORY_SECONDS))
        LOAD.set(share / PLANNED_SHARE)
        LOOP_LAG_SECONDS.observe(max(0, seconds - PAUSE_SECONDS))
