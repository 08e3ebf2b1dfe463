"""A player's own rating, and how it came about."""

from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import select

from app.ranking.ratings import skill_of
from app.ranking.schema import rated_results, results
from app.storage.connection import Connection


class Rating(BaseModel):
    rating: int = Field(description="100 more is about a point a hand better.")
    provisional: bool = Field(description="It rests on too few matches to be listed.")
    matches: int = Field(description="The rated ones.")


class RatingChange(BaseModel):
    match_id: str
    finished_at: datetime
    place: int = Field(description="From 1 to 4. Leaving is 4, and equal totals share the better.")
    rating: int = Field(description="After the match.")
    change: int


class RatingHistory(BaseModel):
    changes: list[RatingChange]
    total: int


async def read_rating(connection: Connection, user_id: str) -> Rating:
    skill = await skill_of(connection, user_id)
    return Rating(rating=skill.rating, provisional=skill.is_provisional, matches=skill.matches)


async def read_rating_history(
    snapshot: Connection, user_id: str, limit: int, offset: int
) -> RatingHistory:
    figures = rated_results.c["match_id", "place", "mean", "mean_before"]
    own = select(*figures, results.c.finished_at).join(results).where(results.c.user_id == user_id)
    page = own.order_by(rated_results.c.matches.desc()).limit(limit).offset(offset)
    changes = [
        RatingChange(
            match_id=match_id,
            finished_at=finished_at,
            place=place,
            rating=round(mean),
            change=round(mean) - round(mean_before),
        )
        for match_id, place, mean, mean_before, finished_at in await snapshot.execute(page)
    ]
    return RatingHistory(changes=changes, total=(await skill_of(snapshot, user_id)).matches)
