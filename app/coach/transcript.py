"""A finished match, read again from one seat."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.hearts import DECK, Card, Hand, Match, Move, Rules, Seat, View
from app.matches.log import read_log
from app.matches.own_moves import credited_to
from app.matches.packing import Logged, pack, unpack
from app.matches.replay import Replay
from app.matches.roster import Roster, Sitter, finished_for
from app.storage.connection import Connection

HANDS_A_PART = 20
"""A match to 500 has over a hundred, and in one piece would hold up the worker for seconds."""


class Decision(NamedTuple):
    view: View
    move: Move


class PlayedHand(NamedTuple):
    hand: Hand
    """Played out."""
    after: Match
    decisions: list[Decision]
    """The moves that the person made, where there was a choice."""
    is_own: bool
    """The person made at least half of the seat's moves."""


class Transcript(NamedTuple):
    seed: str
    rules: Rules
    packed_log: bytes
    seat: Seat
    length: int
    """In hands."""

    @staticmethod
    def of(seed: str, rules: Rules, log: Sequence[Logged], seat: Seat) -> "Transcript":
        plays = sum(isinstance(logged.move, Card) for logged in log)
        return Transcript(seed, rules, pack(log), seat, plays // len(DECK))

    def parts(self) -> list[range]:
        """The numbers of its hands, in runs."""
        numbers = range(1, self.length + 1)
        return [numbers[at : at + HANDS_A_PART] for at in range(0, len(numbers), HANDS_A_PART)]

    def hands(self, numbers: range) -> Iterator[PlayedHand]:
        replay = Replay(Match.start(self.seed, self.rules))
        decisions: list[Decision] = []
        plays = own_less_bots = 0
        for logged in unpack(self.packed_log):
            seat, move = logged.seat, logged.move
            is_wanted = plays // len(DECK) + 1 in numbers
            if is_wanted and seat == self.seat:
                own_less_bots += -1 if logged.by_bot else 1
                view = View.of(replay.match, seat)
                if len(view.legal) > 1 and not logged.by_bot:
                    decisions.append(Decision(view, move))
            plays += isinstance(move, Card)
            if is_wanted and isinstance(move, Card) and plays % len(DECK) == 0:
                hand = replay.match.hand.after_play(seat, move)
                replay.add(logged)
                yield PlayedHand(hand, replay.match, decisions, own_less_bots >= 0)
                if hand.number == numbers[-1]:
                    return
                decisions, own_less_bots = [], 0
            else:
                replay.add(logged)


async def read_transcript(connection: Connection, match_id: str, user_id: str) -> Transcript:
    roster, sitter = await finished_for(connection, match_id, user_id)
    return await transcript_of(connection, roster, sitter)


async def transcript_of(connection: Connection, roster: Roster, sitter: Sitter) -> Transcript:
    """Any move of the sitter's seat that another person made counts as a bot's."""
    log = await read_log(connection, roster.id)
    if roster.kind.terms.is_shared:
        log = credited_to(sitter, log)
    return Transcript.of(roster.seed, roster.rules, log, sitter.seat)
