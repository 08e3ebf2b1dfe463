"""A few dozen matches played ahead of time, from which any number of logs can be made."""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from app.bots import Level, bot_for
from app.hearts import Match, View
from app.hearts.seats import SOUTH
from app.matches.checkpoint import checkpoint_between
from app.matches.packing import Logged
from app.matches.replay import Replay

LEVEL = Level.NORMAL
RECORDINGS, MATCHES_A_WIN = 36, 3
MIDDLE_HANDS = range(4, 7)


class Row(NamedTuple):
    """What one commit stores: a person's move and the bots' replies."""

    seq: int
    log: list[Logged]
    after: Match
    checkpoint: bytes | None


class Recording(NamedTuple):
    seed: str
    humans: int
    rows: Sequence[Row]
    last: Row
    """The row that ends the recording, even once `rows` has been cut short."""

    @property
    def seq(self) -> int:
        return self.rows[-1].after.seq if self.rows else 0


def just_dealt(number: int) -> Recording:
    return _whole(number % RECORDINGS, 1)._replace(rows=[])


def in_mid_match(number: int) -> Recording:
    whole = _whole(number % RECORDINGS, 1)
    places = [n for n, row in enumerate(whole.rows) if row.after.hand.number in MIDDLE_HANDS]
    return whole._replace(rows=whole.rows[: places[number // RECORDINGS % len(places)] + 1])


def among_friends(number: int) -> Recording:
    """Four people, anywhere in their first hand."""
    whole = _whole(number % RECORDINGS, 4)
    moves = next(n for n, row in enumerate(whole.rows) if row.after.scored)
    return whole._replace(rows=whole.rows[: number // RECORDINGS % moves])


@cache
def before_last_card(number: int) -> Recording:
    """The person wins one in `MATCHES_A_WIN`."""
    number %= RECORDINGS
    tries = (_whole(each, 1) for each in count(number, RECORDINGS))
    whole = next(
        each for each in tries if (each.last.after.winner == SOUTH) != bool(number % MATCHES_A_WIN)
    )
    return whole._replace(rows=whole.rows[:-1])


@cache
def _whole(number: int, humans: int) -> Recording:
    seed = sha256(str(number).encode()).hexdigest()
    match, bot, people = Match.start(seed), bot_for(LEVEL), range(humans)
    rows: list[Row] = []
    while match.winner is None:
        replay = Replay(match, people=people)
        replay.add_replies(bot)
        if not replay.log:
            seat = match.awaited()[0]
            replay.add(Logged(seat, bot(View.of(match, seat))))
            replay.add_replies(bot)
        rows.append(
            Row(match.seq, replay.log, replay.match, checkpoint_between(match, replay.match))
        )
        match = replay.match
    return Recording(seed, humans, rows, rows[-1])
