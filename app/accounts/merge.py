"""Gives an account all that a guest had."""

from collections import Counter
from zoneinfo import ZoneInfo

from app.auth.users import change_user
from app.base.calendar import day_of, midnight_before, now
from app.lobby import repeats
from app.matches import ownership
from app.matches.queries import listed_for, ranked_starts
from app.storage.connection import Connection
from app.sync import tickets
from app.web import limits


async def merge(connection: Connection, guest_id: str, account_id: str) -> list[str]:
    """End the guest. Hold both users' locks. Returns the matches that changed."""
    changed = await ownership.hand_over(connection, guest_id, account_id)
    await tickets.hand_over(connection, guest_id, account_id)
    await repeats.hand_over(connection, guest_id, account_id)
    await change_user(connection, guest_id, joined_id=account_id, joined_at=now())
    return changed


async def has_matches(connection: Connection, guest_id: str) -> bool:
    return bool(await listed_for(connection, guest_id, None, limit=1, offset=0))


async def keep_to_allowance(
    connection: Connection, guest_id: str, account_id: str, zone: ZoneInfo
) -> None:
    """The guest's ranked matches that the account could not have started become practice."""
    guests = await ranked_starts(connection, guest_id)
    if not guests:
        return
    first_day = midnight_before(guests[0].created_at, zone)
    own = await ranked_starts(connection, account_id, first_day)
    started = Counter(day_of(created_at, zone) for _, created_at in own)
    for match_id, created_at in guests:
        started[day := day_of(created_at, zone)] += 1
        if started[day] > limits.RANKED_MATCHES_A_DAY:
            await ownership.make_practice(connection, match_id)
