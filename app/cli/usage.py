"""What `hearts stats` counts."""

from datetime import timedelta
from typing import NamedTuple

from app.auth.users import count_new_accounts
from app.base.calendar import today
from app.cli.installation import opened
from app.ranking.activity import activity_between

DAYS = 30


class Usage(NamedTuple):
    date: str
    players: int
    new_accounts: int
    matches: int


async def read_usage() -> list[Usage]:
    """Today first. Each day is a short read of its own, through an index."""
    days = []
    async with opened() as (database, settings):
        midnight = today(settings.timezone)
        for age in range(DAYS):
            start, end = midnight - timedelta(age), midnight - timedelta(age - 1)
            async with database.read() as connection:
                players, matches = await activity_between(connection, start, end)
                new_accounts = await count_new_accounts(connection, start, end)
            days.append(Usage(start.date().isoformat(), players, new_accounts, matches))
    return days
