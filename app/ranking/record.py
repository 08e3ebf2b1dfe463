"""A player's history."""

from datetime import date, datetime
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field
from sqlalchemy import case, exists, func, select

from app.bots import Level
from app.ranking.schema import rated_results, results
from app.ranking.tries import day_tried_in
from app.storage.connection import Connection


class Finished(BaseModel):
    match_id: str
    difficulty: Level
    source: Literal["online", "offline"]
    ranked: bool
    rated: bool = Field(description="It counts in the player's rating.")
    won: bool
    left: bool
    total: int
    hands: int
    queens: int
    moons: int
    ranking_points: int
    finished_at: datetime
    played_at: datetime | None = Field(description="As an offline result gave it, if it did.")
    daily: date | None = Field(description="The day, if it was a try at a daily deal.")
    voided: bool = Field(description="The operator has taken it off every board.")


_RENAMED = {
    "daily": day_tried_in(results.c.match_id),
    "left": results.c.has_left,
    "rated": exists().where(*(rated_results.c[key.name] == key for key in results.primary_key)),
    "source": case((results.c.offline, "offline"), else_="online"),
}
FINISHED_COLUMNS = [
    _RENAMED[name].label(name) if name in _RENAMED else results.c[name]
    for name in Finished.model_fields
]


class History(BaseModel):
    results: list[Finished]
    total: int


async def read_history(
    connection: Connection, user_id: str, difficulty: Level | None, limit: int, offset: int
) -> History:
    own = [results.c.user_id == user_id]
    if difficulty:
        own.append(results.c.difficulty == difficulty)
    page = select(*FINISHED_COLUMNS).where(*own).order_by(results.c.finished_at.desc())
    rows = await connection.execute(page.limit(limit).offset(offset))
    finished = [Finished(**row._mapping) for row in rows]
    total = await connection.execute(select(func.count()).where(*own))
    return History(results=finished, total=total.scalar_one())


class Completed(NamedTuple):
    match_id: str
    seat: int
    finished_at: datetime


async def last_completed(connection: Connection, user_id: str, limit: int) -> list[Completed]:
    """The results of matches that the user did not leave, newest first."""
    query = select(*results.c[Completed._fields]).filter_by(user_id=user_id, has_left=False)
    rows = await connection.execute(query.order_by(results.c.finished_at.desc()).limit(limit))
    return [Completed(*row) for row in rows]
