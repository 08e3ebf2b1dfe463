"""The turn clock of a table with several people. It only reckons, and has no timer."""

import time
from collections.abc import Callable, Container
from typing import NamedTuple

from app.hearts import Match, Seat

AWAY_SECONDS = 10
"""For someone who let the last turn run out, but is still connected."""
LONGEST_DELAY = 15
"""How long after a decision falls due a seat may have its clock start."""
NOTICEABLE_SECONDS = 1

Decision = tuple[int, int]


def decision_of(match: Match) -> Decision:
    """All four pass against one clock, however many have passed already."""
    return match.hand.number, -1 if match.hand.is_passing else match.seq


class Timing(NamedTuple):
    """One node's clock for the others. Times are seconds from now, so theirs need not agree."""

    decision: Decision
    due_in: float
    starts_in: dict[Seat, float]


class TurnClock:
    def __init__(self, turn_seconds: int, now: Callable[[], float] = time.monotonic) -> None:
        self._turn_seconds, self._now = turn_seconds, now
        self._longest_delay = min(LONGEST_DELAY, turn_seconds)
        self._decision: Decision = (0, 0)
        self._due = 0.0
        self._allowances: dict[Seat, int] = {}
        self._starts: dict[Seat, float] = {}
        """For the seats whose time does not run from when the decision fell due."""
        self._shown_ends: dict[Seat, float] = {}

    def run(self, decision: Decision, allowances: dict[Seat, int]) -> None:
        """Time the seats that are awaited. With none, the clock stops and will start afresh."""
        if decision != self._decision or not self._allowances:
            self._decision, self._due, self._starts = decision, self._now(), {}
        self._allowances = allowances

    def restart(self, seat: Seat, in_seconds: float = 0) -> bool:
        """Returns whether the seat is being timed."""
        if seat in self._allowances:
            self._starts[seat] = self._now() + in_seconds
        return seat in self._allowances

    def top_up(self, seat: Seat) -> None:
        """Someone who has only just seen the decision gets as long as the longest delay."""
        start = self._now() + self._longest_delay - self._turn_seconds
        if seat in self._allowances and start > self._starts.get(seat, self._due):
            self._starts[seat] = start

    def timing(self, seats: Container[Seat]) -> Timing | None:
        moment = self._now()
        starts_in = {seat: at - moment for seat, at in self._starts.items() if seat in seats}
        return Timing(self._decision, self._due - moment, starts_in) if self._allowances else None

    def agree(self, timing: Timing, here: Container[Seat]) -> None:
        """Another node's word cannot shorten the time of a seat whose socket is `here`."""
        if timing.decision == self._decision:
            moment = self._now()
            self._due = min(self._due, moment + timing.due_in)
            for seat, starts_in in timing.starts_in.items():
                earliest = self._starts.get(seat, self._due) if seat in here else self._due
                self._starts[seat] = max(earliest, moment + starts_in)

    def seconds_left(self, seat: Seat) -> float | None:
        if (allowance := self._allowances.get(seat)) is None:
            return None
        spent = max(0.0, self._now() - self._start(seat))
        return max(0.0, round(allowance - spent, 2))

    def late_seats(self) -> list[Seat]:
        return [seat for seat in self._allowances if self.seconds_left(seat) == 0]

    def next_change_in(self) -> float | None:
        """Seconds until a seat's time runs out, or a delayed one's starts to run."""
        moment = self._now()
        waits = [end - moment for end in self._ends().values()]
        waits += [delay for seat in self._allowances if (delay := self._start(seat) - moment) > 0]
        return max(0.0, min(waits)) if waits else None

    def note_shown(self) -> None:
        self._shown_ends = self._ends()

    def has_drifted(self) -> bool:
        """Whether a client that counts down from what it was last shown is now wrong."""
        shown, ends = self._shown_ends, self._ends()
        return any(abs(end - shown.get(s, end)) >= NOTICEABLE_SECONDS for s, end in ends.items())

    def _start(self, seat: Seat) -> float:
        return min(self._starts.get(seat, self._due), self._due + self._longest_delay)

    def _ends(self) -> dict[Seat, float]:
        moment = self._now()
        return {seat: min(moment, self._start(seat)) + n for seat, n in self._allowances.items()}
