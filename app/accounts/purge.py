"""Clears out guests who never came back."""

from datetime import timedelta

from sqlalchemy import delete, exists, select

from app.accounts.sessions import ACCOUNT_SESSION_LIFE
from app.calendar import now
from app.ranking.standings import LEDGER
from app.storage.database import Database
from app.storage.schema import matches, results, seats, sessions, users

GUESTS_AT_ONCE = 200
"""Small transactions, so that a server on the same database is never kept waiting."""


async def purge_guests(database: Database, idle: timedelta) -> int:
    """Delete idle guests that hold no win. Their tickets go to whoever first uploads on them."""
    cutoff, guest = now() - idle, users.c.id
    is_idle = (
        users.c.username.is_(None),
        users.c.created_at <= cutoff,
        ~exists().where(sessions.c.user_id == guest, sessions.c.used_at > cutoff),
        ~exists().where(seats.c.user_id == guest, seats.c.seated_at > cutoff),
        ~exists().where(results.c.user_id == guest, results.c.won),
        ~exists().where(results.c.user_id == guest, results.c.finished_at > cutoff),
    )
    purged, last = 0, ""
    while True:
        async with database.read() as connection:
            query = select(guest).where(guest > last, *is_idle).order_by(guest)
            found = (await connection.scalars(query.limit(GUESTS_AT_ONCE))).all()
        if not found:
            break
        last = found[-1]
        async with database.write(LEDGER) as connection:
            tables = select(seats.c.match_id).where(seats.c.user_id.in_(found))
            theirs = (await connection.scalars(tables)).all()
            gone = await connection.execute(delete(users).where(guest.in_(found), *is_idle))
            purged += gone.rowcount
            seated = exists().where(seats.c.match_id == matches.c.id, seats.c.user_id.is_not(None))
            for match_id in theirs:
                await connection.execute(delete(matches).filter_by(id=match_id).where(~seated))
    async with database.write() as connection:
        accounts = select(users.c.id).where(users.c.username.is_not(None))
        expired = sessions.c.used_at < now() - ACCOUNT_SESSION_LIFE
        await connection.execute(delete(sessions).where(expired, sessions.c.user_id.in_(accounts)))
    return purged
