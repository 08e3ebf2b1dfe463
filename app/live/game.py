"""A match held in step with its log: nothing happens to it here until it is committed."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from app.bots import Level, bot_for
from app.hearts import Event, IllegalMoveError, Match, Move, Rule, Seat, View
from app.live.bot_pool import BotPool
from app.matches.finish import Ending, finish
from app.matches.log import CollisionError, read_log
from app.matches.packing import Logged
from app.matches.replay import Replay
from app.matches.roster import Roster, Status, locked_roster, read_roster
from app.matches.writer import Writer
from app.ranking.standings import LEDGER
from app.storage.database import Database
from app.storage.faults import StorageError

MOST_COLLISIONS = 20


class Services(NamedTuple):
    database: Database
    writer: Writer
    bots: BotPool
    has_peers: bool
    """Whether other nodes may be moving the same matches."""


class Request(Struct, frozen=True, gc=False):
    hand_no: int
    move: Move
    at_seq: int | None = None


class Game:
    """Its caller makes one call at a time. Any of them can raise `StorageError`."""

    def __init__(self, roster: Roster, services: Services) -> None:
        self.roster, self.match = roster, Match.start(roster.seed)
        self.untold: list[Event] = []
        self.away: frozenset[Seat] = frozenset()
        """The people whose last move a stand-in made."""
        self._services, self.is_behind = services, True

    async def catch_up(self) -> None:
        """Read what has changed, and let the bots make any moves that are due."""
        self.is_behind = True
        await self._advance(list)

    async def make(self, seat: Seat, request: Request) -> None:
        """A person's move and the bots' replies. A move that was already made changes nothing."""
        opening = partial(self._checked, seat, request)
        try:
            await self._advance(opening)
        except IllegalMoveError:
            if not self._services.has_peers:
                raise
            self.is_behind = True
            await self._advance(opening)

    async def stand_in(self, late: Collection[Seat]) -> None:
        """Move for the seats whose time has run out, unless the match has moved on meanwhile."""
        seq = self.match.seq

        def opening() -> list[Logged]:
            bot = bot_for(self.roster.difficulty, self.roster.bots)
            seats = late if self.match.seq == seq else ()
            return [Logged(seat, bot(View.of(self.match, seat)), True) for seat in seats]

        await self._advance(opening)

    def _checked(self, seat: Seat, request: Request) -> list[Logged]:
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
            # A commit that fails may still have landed, so only adopting the draft clears this.
            self.is_behind = True
            try:
                if draft.match.winner is None:
                    await self._services.writer.append(roster.id, self.match.seq, draft.log)
                else:
                    await self._finish(draft)
            except CollisionError:
                continue
            self._adopt(draft)
            return
        raise StorageError("a move keeps colliding with others")

    async def _finish(self, draft: Replay) -> None:
        async with self._services.database.write(LEDGER) as connection:
            roster = await locked_roster(connection, self.roster.id)
            if not roster:
                raise CollisionError
            await finish(connection, roster, ending=Ending(draft.match, draft.log))
        self.roster = roster

    async def _read(self) -> None:
        async with self._services.database.read() as connection:
            roster = await read_roster(connection, self.roster.id)
            log = await read_log(connection, self.roster.id, self.match.seq)
        self.roster = roster or self.roster._replace(status=Status.ABANDONED, people=())
        self._adopt(Replay(self.match, log))

    def _adopt(self, replay: Replay) -> None:
        self.match, self.is_behind = replay.match, False
        self.untold += replay.events
        if self.match.winner is not None:
            self.roster = self.roster._replace(status=Status.OVER)
        if self.roster.kind.terms.is_shared:
            for logged in replay.log:
                is_away = logged.by_bot and logged.seat in self.roster.people
                self.away = self.away | {logged.seat} if is_away else self.away - {logged.seat}
