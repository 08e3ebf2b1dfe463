"""Who played a shared match, as a stranger may be told."""

from app.auth.users import listed_among
from app.hearts import SEATS
from app.matches.players import BOT_NAMES, GUEST_NAME, Player
from app.matches.shares import Shared
from app.storage.connection import Connection


async def cast_of(connection: Connection, shared: Shared) -> list[Player]:
    """Those who sat at the end, and the sharer in their seat even if they had left it."""
    people = {each.seat: each for each in shared.roster.everyone if not each.has_left}
    people[shared.sharer.seat] = shared.sharer
    shown = await listed_among(connection, [p.user_id for p in people.values() if p.user_id])
    names = {seat: each.username for seat, each in people.items() if each.user_id in shown}
    return [
        Player(
            name=names.get(seat) or (GUEST_NAME if seat in people else BOT_NAMES[seat]),
            bot=seat not in people,
            connected=seat not in people,
            guest=seat in people and seat not in names,
            away=False,
        )
        for seat in SEATS
    ]
