"""Counts every board again, after a change of time zone or a migration that asks for it."""

from zoneinfo import ZoneInfo

from sqlalchemy import select

from app.base.logs import log
from app.ranking.schema import results
from app.ranking.standings import IS_WIN, ZONE_FACT, recount
from app.ranking.ties import fold_ties
from app.storage.database import Database
from app.storage.facts import read_fact, set_fact

WINS_AT_ONCE = 500
_COUNTING = "counting boards"
_CURSOR_FACT = "recount_after"
"""There only while a count is unfinished: the id of the last user that it has done."""


async def rebuild_boards_if_due(database: Database, zone: ZoneInfo) -> None:
    """It works in short transactions, and goes on from where an earlier one was stopped."""
    async with database.write(_COUNTING) as connection:
        if await read_fact(connection, ZONE_FACT) != zone.key:
            await set_fact(connection, ZONE_FACT, zone.key)
            await set_fact(connection, _CURSOR_FACT, "")
    done = 0
    while (players := await _recount_some(database)) is not None:
        if players:
            await fold_ties(database)
            done += players
            log.info("counting_leaderboards", players_done=done)


async def _recount_some(database: Database) -> int | None:
    """None once all are done."""
    async with database.read() as connection:
        after = await read_fact(connection, _CURSOR_FACT)
        if after is None:
            return None
        winners = select(results.c.user_id).where(IS_WIN, results.c.user_id > after)
        some = winners.order_by(results.c.user_id).limit(WINS_AT_ONCE)
        user_ids = list(dict.fromkeys(await connection.scalars(some)))
    async with database.write(_COUNTING, *user_ids) as connection:
        if await read_fact(connection, _CURSOR_FACT) != after:
            return 0  # Another node has counted these.
        await recount(connection, user_ids)
        await set_fact(connection, _CURSOR_FACT, user_ids[-1] if user_ids else None)
    return len(user_ids)
