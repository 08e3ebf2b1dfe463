"""Begins a caller's try at today's deal, and tells how a day stands."""

from datetime import UTC, date, timedelta
from typing import NamedTuple

from app.auth.sessions import Caller
from app.auth.users import require_present
from app.base.calendar import today
from app.daily.bodies import Daily, DailyQuery, OwnScore, OwnTry
from app.daily.deal import Deal, deal_from, offer_deal, read_deal
from app.hearts.seats import SOUTH
from app.lobby.bodies import MatchInfo
from app.lobby.repeats import Seated
from app.lobby.usher import Usher
from app.matches.roster import read_roster
from app.matches.seating import new_seed
from app.matches.worker import Worker
from app.ranking.daily_board import rank_on, read_daily_board
from app.ranking.tries import begin_try, read_try, streak_on
from app.settings import Settings
from app.storage.connection import Connection
from app.storage.database import Database, bounded_lane

DRAWN_LATE = timedelta(days=366)
"""A past day on which nobody began gets its deal when it is asked for, if it is this recent."""


class Begun(NamedTuple):
    match: MatchInfo
    is_new: bool


class DailyDeal:
    def __init__(
        self, database: Database, usher: Usher, worker: Worker, settings: Settings
    ) -> None:
        self._database, self._usher, self._worker = database, usher, worker
        self._zone = settings.timezone
        # At midnight everyone asks at once, and one drawing serves them all.
        self._drawing = bounded_lane("daily", 1)

    async def begin(self, caller: Caller) -> Begun:
        day = today(self._zone).date()
        deal = await self._deal_of(day)
        async with self._database.write(caller.id) as connection:
            await require_present(connection, caller.id)
            if own := await read_try(connection, caller.id, day):
                seated = Seated(own.match_id, SOUTH)
                return Begun(await self._usher.describe(connection, caller, seated), is_new=False)
            match = await self._usher.make(connection, caller, deal.setup)
            await begin_try(connection, caller.id, day, match.id)
            return Begun(match, is_new=True)

    async def standing(self, caller: Caller | None, query: DailyQuery) -> Daily:
        midnight = today(self._zone)
        day = query.date or midnight.date()
        own, me, streak = None, None, 0
        async with self._database.snapshot() as snapshot:
            board = await read_daily_board(snapshot, day, query, caller)
            if caller:
                own = await _own_try(snapshot, caller.id, day)
                streak = await streak_on(snapshot, caller.id, day)
            if caller and own and own.hands:
                rank = await rank_on(snapshot, day, score := sum(own.hands))
                me = OwnScore(rank=rank, username=caller.username, score=score)
        age = midnight.date() - day
        is_told = me is not None or age > timedelta()
        return Daily(
            date=day,
            today=midnight.date(),
            ends_at=(midnight + timedelta(1)).astimezone(UTC),
            par=await self._par_of(day, age) if is_told else None,
            players=sum(tally.players for tally in board.spread),
            entries=board.entries,
            total=board.total,
            spread=board.spread,
            me=me,
            match=own,
            streak=streak,
        )

    async def _par_of(self, day: date, age: timedelta) -> int | None:
        may_draw = timedelta() < age <= DRAWN_LATE
        deal = await self._deal_of(day) if may_draw else await self._stored(day)
        return deal.par if deal else None

    async def _deal_of(self, day: date) -> Deal:
        while not (deal := await self._stored(day)):
            async with self._drawing:
                if not await self._stored(day):
                    drawn = await self._worker.run(deal_from, day, new_seed())
                    async with self._database.write() as connection:
                        await offer_deal(connection, drawn)
        return deal

    async def _stored(self, day: date) -> Deal | None:
        async with self._database.look_up() as connection:
            return await read_deal(connection, day)


async def _own_try(connection: Connection, user_id: str, day: date) -> OwnTry | None:
    own = await read_try(connection, user_id, day)
    if own and (roster := await read_roster(connection, own.match_id)):
        return OwnTry(id=roster.id, status=roster.status, hands=own.hands)
    return None
