"""A match held in step with its log: nothing happens to it here until it is committed."""

from collections.abc import Callable, Collection
from datetime import datetime
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from app.bots import Level, bot_for
from app.hearts import Event, IllegalMoveError, Move, Rule, Seat, View
from app.hearts.seats import with_seat
from app.live.bot_pool import BotPool
from app.live.stand_ins import StandIns
from app.matches.checkpoint import checkpoint_between, match_at
from app.matches.claims import Granted
from app.matches.endings import Endings
from app.matches.finish import Ending
from app.matches.log import CollisionError
from app.matches.packing import Logged
from app.matches.replay import Replay
from app.matches.roster import Status
from app.matches.stored import Reader, Stored, Wanted
from app.matches.writer import Writer
from app.storage.database import Database
from app.storage.faults import StorageError

MOST_COLLISIONS = 20
_NO_STAND_INS = StandIns()
"""For all solo games, which never add to it."""


class Services(NamedTuple):
    database: Database
    reader: Reader
    writer: Writer
    endings: Endings
    bots: BotPool
    has_peers: bool
    """Whether other nodes may be moving the same matches."""


class Request(Struct, frozen=True, gc=False):
    hand_no: int
    move: Move
    at_seq: int | None = None


class Game:
    """Its caller makes one call at a time. Any of them can raise `StorageError`."""

    def __init__(self, stored: Stored, services: Services) -> None:
        self.roster = stored.roster
        self.match = match_at(self.roster.seed, self.roster.rules, stored.checkpoint)
        self.untold: list[Event] = []
        self._is_shared = stored.roster.kind.terms.is_shared
        self.stand_ins = StandIns() if self._is_shared else _NO_STAND_INS
        self._services, self.is_behind = services, False
        self.take_in(stored)

    def take_in(self, stored: Stored) -> None:
        """The read may be older than what is here, so only what it adds is taken."""
        if stored.roster.revision > self.roster.revision:
            self.roster = stored.roster
        if stored.first_seq > self.match.seq:
            self.is_behind = True
        else:
            self._adopt(Replay(self.match, stored.log[self.match.seq - stored.first_seq :]))
        if self._is_shared:
            self.stand_ins.follow(stored.first_seq, stored.log)
            # A stand-in may have been playing since before the checkpoint.
            self.is_behind |= self.stand_ins.seq < self.match.seq

    def note_claim(self, seat: Seat, node_id: str, granted: Granted) -> None:
        """Saves a read, unless something else has changed too."""
        roster, sitter = self.roster, self.roster.sitters[seat]
        if sitter and granted.revision == roster.revision + 1:
            sitter = sitter._replace(node_id=node_id, openings=granted.opening, gone_at=None)
            sitters = with_seat(roster.sitters, seat, sitter)
            self.roster = roster._replace(revision=granted.revision, sitters=sitters)
        elif granted.revision > roster.revision:
            self.is_behind = True

    async def catch_up(self) -> None:
        """Read what has changed, if it is behind, and let the bots make any moves that are due."""
        await self._advance(list)

    async def make(self, seat: Seat, seated_at: datetime, request: Request) -> None:
        """A person's move and the bots' replies. A move that was already made changes nothing."""
        opening = partial(self._checked, seat, seated_at, request)
        try:
            await self._advance(opening)
        except IllegalMoveError:
            if not self._services.has_peers:
                raise
            self.is_behind = True
            await self._advance(opening)

    async def stand_in(self, late: Collection[Seat]) -> None:
        """Move for the seats whose time has run out, unless things have moved on meanwhile."""
        when_late = self.match.seq, self.roster.handovers

        def opening() -> list[Logged]:
            bot = bot_for(self.roster.difficulty, self.roster.bots)
            seats = late if (self.match.seq, self.roster.handovers) == when_late else ()
            return [Logged(seat, bot(View.of(self.match, seat)), True) for seat in seats]

        await self._advance(opening)

    def _checked(self, seat: Seat, seated_at: datetime, request: Request) -> list[Logged]:
        if self._is_shared and (at := self.roster.sitters[seat]) and at.seated_at != seated_at:
            raise IllegalMoveError(Rule.NOT_YOUR_TURN, "This seat has gone to someone else.")
        match, is_in_play = self.match, self.roster.status is Status.PLAYING
        if not is_in_play and self.roster.status is Status.WAITING:
            raise IllegalMoveError(Rule.WRONG_HAND, "The match has not started.")
        if match.was_made(seat, request.hand_no, request.move):
            return []
        if not is_in_play or match.winner is not None:
            raise IllegalMoveError(Rule.MATCH_OVER)
        if request.hand_no != match.hand.number:
            raise IllegalMoveError(Rule.WRONG_HAND)
        if request.at_seq not in (None, match.seq):
            raise IllegalMoveError(Rule.NOT_YOUR_TURN, "The turn that this card was for has gone.")
        return [Logged(seat, request.move)]

    async def _advance(self, opening: Callable[[], list[Logged]]) -> None:
        for _ in range(MOST_COLLISIONS):
            if self.is_behind:
                await self._read()
            roster, first = self.roster, opening()
            if roster.status is not Status.PLAYING:
                return
            draft = Replay(self.match, first, roster.people)
            if roster.difficulty is Level.EXPERT:
                await self._services.bots.add_replies(draft, roster.bots)
            else:
                draft.add_replies(bot_for(roster.difficulty, roster.bots))
            if not draft.log:
                return
            # A commit that fails may still have landed, so only its success clears this.
            self.is_behind = True
            try:
                if (after := draft.match).winner is None:
                    checkpoint = checkpoint_between(self.match, after)
                    await self._services.writer.append(
                        roster.id, self.match.seq, draft.log, checkpoint, roster.handovers
                    )
                else:
                    ending = Ending(after, draft.log)
                    self.roster = await self._services.endings.end(roster, ending)
            except CollisionError:
                continue
            self.is_behind = False
            self._adopt(draft)
            return
        raise StorageError("a move keeps colliding with others")

    async def _read(self) -> None:
        seq = self.stand_ins.seq if self._is_shared else self.match.seq
        stored = await self._services.reader.read(Wanted(self.roster.id, seq))
        self.is_behind = False
        if stored:
            self.roster = stored.roster
            self.take_in(stored)
        else:
            self.roster = self.roster._replace(status=Status.ABANDONED, people=())

    def _adopt(self, replay: Replay) -> None:
        if self._is_shared:
            self.stand_ins.follow(self.match.seq, replay.log)
        self.match = replay.match
        self.untold += replay.events
        if self.match.winner is not None:
            self.roster = self.roster._replace(status=Status.OVER)
