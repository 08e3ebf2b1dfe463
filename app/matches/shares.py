"""Links to finished matches. A link belongs to a seat, so it follows a guest into an account."""

import secrets
from typing import NamedTuple

from sqlalchemy import delete, select

from app.base.ids import is_id
from app.matches.roster import Roster, Sitter, read_roster
from app.matches.schema import shares
from app.storage.connection import Connection
from app.storage.database import upsert


class Shared(NamedTuple):
    roster: Roster
    sharer: Sitter


async def share(connection: Connection, match_id: str, sharer: Sitter) -> str:
    """Returns the token, which is the same until it is taken back. Hold the sharer's lock."""
    own = {"match_id": match_id, "seat": sharer.place}
    new = upsert(connection, shares).values(own | {"token": secrets.token_hex(16)})
    await connection.execute(new.on_conflict_do_nothing())
    token: str = (await connection.execute(select(shares.c.token).filter_by(**own))).scalar_one()
    return token


async def take_back(connection: Connection, roster: Roster, user_id: str) -> None:
    """The user's own link, and any whose sharer has been erased and so no longer could."""
    places = [each.place for each in roster.everyone if each.user_id in (user_id, None)]
    await connection.execute(
        delete(shares).filter_by(match_id=roster.id).where(shares.c.seat.in_(places))
    )


async def find_shared(connection: Connection, token: str) -> Shared | None:
    query = select(shares.c.match_id, shares.c.seat).filter_by(token=token)
    row = (await connection.execute(query)).first() if is_id(token) else None
    if row and (roster := await read_roster(connection, row.match_id)):
        return Shared(roster, next(each for each in roster.everyone if each.place == row.seat))
    return None
