"""Collects garbage in short steps, since Python's own schedule stalls a node with many tables.

Moves replace objects and hardly add to them, so Python lets young ones pile up uncounted, and
then walks them all at once. And it would walk every open socket just because more have opened.
"""

import gc
import sys

SHORT_WALK = 40_000
"""So many young objects can be walked in a few hundredths of a second."""
REPLACED_A_SOCKET = 30
"""The objects that a table's moves make anew, however many moves there are."""
SPARE_BLOCKS = 20_000
BLOCKS_A_SOCKET = 700
"""Half as much again as a connected table needs."""
GROWTH = 1.25
"""Since the last full collection, for memory in real use that no socket explains."""
STEPS_A_COUNT = 20
"""Counting the blocks takes a look at every page of them."""


class Collector:
    """Takes over from Python's schedule. Call `step` a few times a second."""

    def __init__(self) -> None:
        gc.collect()
        gc.freeze()
        gc.disable()
        self._at_start, self._in_use, self._steps = sys.getallocatedblocks(), 0, 0

    def step(self, sockets: int) -> None:
        """Walk the newest objects, and the rest only if the open sockets cannot explain them."""
        self._steps += 1
        if self._steps % STEPS_A_COUNT:
            # With few tables, each step would walk the same ones again and find nothing.
            if gc.get_count()[0] + REPLACED_A_SOCKET * sockets > SHORT_WALK:
                gc.collect(0)
            return
        gc.collect(0)
        blocks = self._added_blocks()
        self._in_use = min(self._in_use, blocks)
        if blocks > SPARE_BLOCKS + max(BLOCKS_A_SOCKET * sockets, self._in_use * GROWTH):
            gc.collect()
            self._in_use = self._added_blocks()

    def _added_blocks(self) -> int:
        return sys.getallocatedblocks() - self._at_start
