"""Takes a match's results off every board. They stay in their players' histories."""

from collections.abc import Sequence

from sqlalchemy import select, update

from app.ranking.ratings import strike_rated
from app.ranking.schema import results
from app.ranking.standings import recount
from app.ranking.tries import strike_try
from app.storage.connection import Connection


async def holders_of(connection: Connection, match_id: str) -> Sequence[str]:
    """The users who have a result in it."""
    return (await connection.scalars(select(results.c.user_id).filter_by(match_id=match_id))).all()


async def void_match(connection: Connection, match_id: str) -> None:
    """Hold its holders' locks."""
    own = update(results).filter_by(match_id=match_id)
    await connection.execute(own.values(voided=True, ranked=False, ranking_points=0))
    await strike_try(connection, match_id)
    holders = await holders_of(connection, match_id)
    await strike_rated(connection, match_id, holders)
    await recount(connection, holders)
