"""When a device says that an offline match was played. Nothing is counted or ordered by it."""

from datetime import datetime

from sqlalchemy import update

from app.ranking.schema import results
from app.storage.connection import Connection


async def note_played_at(connection: Connection, match_id: str, moment: datetime) -> None:
    await connection.execute(update(results).filter_by(match_id=match_id).values(played_at=moment))
