"""What stand-ins have done at a shared table. It follows from the log, so all nodes agree."""

from bisect import bisect_left
from collections.abc import Sequence

from app.hearts import SEATS, Seat
from app.matches.packing import Logged
from app.matches.roster import Roster


class StandIns:
    def __init__(self) -> None:
        self.seq = 0
        """How much of the log it has followed."""
        self._by_bots: list[list[int]] = [[] for _ in SEATS]
        """By seat, the `seq` of each move since a person last made one."""

    def follow(self, first_seq: int, log: Sequence[Logged]) -> None:
        """Moves that it knows, or that would leave a gap, are passed over."""
        if first_seq > self.seq:
            return
        for logged in log[self.seq - first_seq :]:
            if logged.by_bot:
                self._by_bots[logged.seat].append(self.seq)
            else:
                self._by_bots[logged.seat].clear()
            self.seq += 1

    def count(self, roster: Roster, seat: Seat, since_seq: int = 0) -> int:
        """The moves made for the seat's person since their own last, and since they sat down."""
        sitter, by_bots = roster.sitters[seat], self._by_bots[seat]
        if not sitter or seat not in roster.people:
            return 0
        return len(by_bots) - bisect_left(by_bots, max(since_seq, sitter.since_seq))
