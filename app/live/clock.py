"""The turn clock of a table with several people."""

import asyncio
import time
from collections.abc import Callable

from app.hearts import Match, Seat

AWAY_SECONDS = 10
"""For someone who let the last turn run out, but is still connected."""


def allowance(turn_seconds: int, is_away: bool, is_connected: bool) -> int:
    if not is_away:
        return turn_seconds
    return min(turn_seconds, AWAY_SECONDS) if is_connected else 0


class TurnClock:
    def __init__(self, ring: Callable[[], None]) -> None:
        self._ring = ring
        self._decision: tuple[int, int] | None = None
        self._began = 0.0
        self._allowances: dict[Seat, int] = {}
        self._timer: asyncio.TimerHandle | None = None

    def run(self, match: Match, allowances: dict[Seat, int], not_before: float = 0) -> None:
        """Time the seats that are awaited. With none, the clock stops and will start afresh."""
        # All four pass against one clock, however many have passed already.
        decision = match.hand.number, -1 if match.hand.is_passing else match.seq
        if decision != self._decision or not self._allowances:
            self._decision, self._began = decision, time.monotonic()
        self.stop()
        self._allowances = allowances
        if allowances:
            wait = max(not_before, min(self.seconds_left(seat) or 0 for seat in allowances))
            self._timer = asyncio.get_running_loop().call_later(wait, self._ring)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._allowances = None, {}

    def seconds_left(self, seat: Seat) -> float | None:
        if seat not in self._allowances:
            return None
        return max(0.0, round(self._began + self._allowances[seat] - time.monotonic(), 2))

    def late_seats(self) -> list[Seat]:
        return [seat for seat in self._allowances if self.seconds_left(seat) == 0]
