"""A match held in step with its log: nothing happens to it here until it is committed."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy.ext.asyncio import AsyncConnection

from app.bots import Level, bot_for
from app.hearts import Event, IllegalMoveError, Match, Move, Rule, Seat, View
from app.hearts.records import new_record
from app.ranking.results import Outcome, record
from app.ranking.standings import LEDGER
from app.storage.database import Database, StorageError
from app.storage.writer import CollisionError, Finale, Writer
from app.tables.bot_pool import BotPool
from app.tables.draft import Draft
from app.tables.log import Logged, log_text, parse_log, read_log
from app.tables.roster import Roster, Status, read_roster, revise, set_status

MOST_COLLISIONS = 20
# Python 3.11 is slow to look a member up on its enum.
_WAITING, _PLAYING, _EXPERT = Status.WAITING, Status.PLAYING, Level.EXPERT


class Services(NamedTuple):
    database: Database
    writer: Writer
    bots: BotPool
    zone: ZoneInfo
    has_peers: bool
    """Whether other nodes may be moving the same matches."""


class Request(NamedTuple):
    hand_no: int
    move: Move
    at_seq: int | None = None


class Game:
    """Its caller makes one call at a time. Any of them can raise `StorageError`."""

    def __init__(self, roster: Roster, services: Services) -> None:
        self.roster, self.match = roster, Match.start(roster.seed)
        self.untold: list[Event] = []
        self.away: frozenset[Seat] = frozenset()
        """The seats whose last move a stand-in made."""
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
        match, status = self.match, self.roster.status
        hand_no, move, at_seq = request
        if status is _WAITING:
            raise IllegalMoveError(Rule.WRONG_HAND, "The match has not started.")
        if match.was_made(seat, hand_no, move):
            return []
        if status is not _PLAYING or match.winner is not None:
            raise IllegalMoveError(Rule.MATCH_OVER)
        if hand_no != match.hand.number:
            raise IllegalMoveError(Rule.WRONG_HAND)
        if at_seq is not None and at_seq != match.seq:
            raise IllegalMoveError(Rule.NOT_YOUR_TURN, "The turn that this card was for has gone.")
        return [new_record(Logged, (seat, move, False))]

    async def _advance(self, opening: Callable[[], list[Logged]]) -> None:
        for _ in range(MOST_COLLISIONS):
            if self.is_behind:
                await self._read()
            logged = opening()
            if self.roster.status is not _PLAYING:
                return
            draft = Draft(self.roster, self.match, logged)
            if self.roster.difficulty is _EXPERT:
                await self._services.bots.add_replies(draft)
            else:
                bot = bot_for(self.roster.difficulty, self.roster.bots)
                while view := draft.question():
                    draft.reply(view.seat, bot(view))
            if not draft.logged:
                return
            try:
                await self._commit(draft)
            except CollisionError:
                continue
            self._adopt(draft)
            return
        raise StorageError("a move keeps colliding with others")

    def _commit(self, draft: Draft) -> Awaitable[None]:
        is_over = draft.match.winner is not None
        finale = Finale((LEDGER,), partial(self._finish, draft.match)) if is_over else None
        # A commit that fails may still have landed, so only adopting the draft clears this.
        self.is_behind = True
        plays = log_text(draft.logged)
        return self._services.writer.append(self.roster.id, self.match.seq, plays, finale)

    async def _finish(self, match: Match, connection: AsyncConnection) -> None:
        await revise(connection, self.roster.id)
        # Read afresh, since a guest may have joined an account, or left, during the match.
        roster = await read_roster(connection, self.roster.id)
        if not roster or roster.status is not _PLAYING:
            raise CollisionError
        await set_status(connection, roster.id, Status.OVER)
        for seat in roster.people:
            if (sitter := roster.sitters[seat]) and sitter.user_id:
                outcome = Outcome.of(match, seat, roster.difficulty, roster.ranked)
                await record(connection, roster.id, sitter.user_id, outcome, self._services.zone)

    async def _read(self) -> None:
        match = self.match
        async with self._services.database.read() as connection:
            roster = await read_roster(connection, self.roster.id)
            logged = parse_log(await read_log(connection, self.roster.id, match.seq))
        self.roster = roster or self.roster._replace(status=Status.ABANDONED, people=())
        self._adopt(Draft(self.roster, match, logged))

    def _adopt(self, draft: Draft) -> None:
        self.match, self.is_behind = draft.match, False
        self.untold += draft.events
        if self.match.winner is not None and self.roster.status is _PLAYING:
            self.roster = self.roster._replace(status=Status.OVER)
        if self.roster.is_shared:
            for seat, _, by_stand_in in draft.logged:
                self.away = self.away | {seat} if by_stand_in else self.away - {seat}
