"""How much was played in a span of time, for the operator."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select

from app.ranking.schema import results
from app.storage.connection import Connection


class Activity(NamedTuple):
    players: int
    matches: int


async def activity_between(connection: Connection, start: datetime, end: datetime) -> Activity:
    """The users who got a result, guests too, and the matches in which they did."""
    counts = select(*(func.count(each.distinct()) for each in results.c["user_id", "match_id"]))
    query = counts.where(results.c.finished_at >= start, results.c.finished_at < end)
    return Activity(*(await connection.execute(query)).one())
