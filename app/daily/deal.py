"""A day's deal. It is drawn at the day's first try, so until then there is nothing to work out."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import select

from app.bots import BOTS_VERSION, Level, bot_for
from app.daily.schema import deals
from app.hearts import Match, Rules
from app.hearts.seats import SOUTH
from app.matches.kind import Kind
from app.matches.replay import Replay
from app.matches.seating import Setup
from app.ranking.tries import scored_hands
from app.storage.connection import Connection
from app.storage.database import upsert

RULES = Rules(hands=4)
LEVEL = Level.EXPERT


class Deal(NamedTuple):
    day: str
    seed: str
    bots: int
    par: int

    @property
    def setup(self) -> Setup:
        return Setup(Kind.DAILY, LEVEL, bots=self.bots, seed=self.seed, rules=RULES, day=self.day)


def deal_from(day: date, seed: str) -> Deal:
    """It plays the whole match, so it is work for the worker."""
    replay = Replay(Match.start(seed, RULES), people=())
    replay.add_replies(bot_for(LEVEL, BOTS_VERSION))
    return Deal(day.isoformat(), seed, BOTS_VERSION, sum(scored_hands(replay.match, SOUTH)))


async def read_deal(connection: Connection, day: date) -> Deal | None:
    rows = await connection.execute(select(*deals.c[Deal._fields]).filter_by(day=day.isoformat()))
    return Deal(*row) if (row := rows.first()) else None


async def offer_deal(connection: Connection, deal: Deal) -> None:
    """Of several nodes' offers for one day, the first stays."""
    await connection.execute(
        upsert(connection, deals).values(deal._asdict()).on_conflict_do_nothing()
    )
