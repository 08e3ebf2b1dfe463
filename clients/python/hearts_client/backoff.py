"""Spreads retries, so that clients which failed together do not come back together."""

import random
from typing import NamedTuple


class Pace(NamedTuple):
    """In seconds. A pause is `least` and a random part of a window that doubles each time."""

    least: float
    first_window: float
    last_window: float


AFTER_LOSS = Pace(0, 0.1, 4)
AFTER_RESTART = Pace(0.5, 4, 4)
AFTER_REFUSAL = Pace(0.5, 2, 8)

# Programs seed the shared generator, and copies of one would then all pause alike.
_chance = random.SystemRandom()


class Backoff:
    def __init__(self) -> None:
        self._window = 0.0

    def next_pause(self, pace: Pace, retry_after: float = 0) -> float:
        self._window = min(pace.last_window, max(pace.first_window, 2 * self._window))
        return max(pace.least, retry_after) + _chance.uniform(0, self._window)
