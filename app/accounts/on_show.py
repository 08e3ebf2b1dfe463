"""The matches at whose tables an account may be on show just now."""

from app.matches.queries import listed_for, seats_in_use
from app.matches.roster import in_lock_order, revise
from app.storage.connection import Connection

LATEST = 20
"""People stay at a table after its match, for phrases and a rematch."""


async def revise_where_shown(connection: Connection, account_id: str) -> list[str]:
    """Hold the account's lock. Locks them, and returns their ids, for their tables to be told."""
    in_use = [match_id for match_id, _ in await seats_in_use(connection, [account_id])]
    latest = await listed_for(connection, account_id, None, LATEST, 0)
    match_ids = in_lock_order([*in_use, *latest])
    for match_id in match_ids:
        await revise(connection, match_id)
    return match_ids
