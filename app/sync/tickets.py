"""Tickets as they are stored, and whose they are."""

import secrets
from datetime import datetime
from typing import Any

from sqlalchemy import Row, bindparam, delete, func, insert, select, update

from app.auth.sessions import digest
from app.auth.users import name_of
from app.base.calendar import now
from app.base.ids import is_id, new_id
from app.storage.connection import Connection
from app.sync.bodies import Refusal, RefusedError, Ticket
from app.sync.schema import tickets

_HAND_OVER = (
    update(tickets)
    .filter_by(owner_id=bindparam("guest_id"))
    .values(owner_id=bindparam("account_id"))
)


async def issue(
    connection: Connection, asker_id: str, key: str | None, is_spare: bool = False
) -> Ticket:
    ticket_id = _id_for(asker_id, key) if key else new_id()
    ticket = Ticket(id=ticket_id, seed=secrets.token_hex(32), key=secrets.token_hex(32))
    row = {"owner_id": None if is_spare else asker_id, "created_at": now()}
    await connection.execute(insert(tickets), ticket.model_dump(exclude={"count"}) | row)
    return ticket


async def issued_for(connection: Connection, owner_id: str, key: str) -> Ticket | None:
    query = select(tickets.c.id, tickets.c.seed, tickets.c.key).filter_by(id=_id_for(owner_id, key))
    row = (await connection.execute(query)).first()
    return Ticket(**row._mapping) if row else None


def _id_for(owner_id: str, key: str) -> str:
    """A repeat finds its ticket by the id, so no idempotency key need be stored."""
    return digest(f"{owner_id}:{key}")[:32]


async def count_issued(connection: Connection, owner_id: str, since: datetime) -> int:
    query = select(func.count()).where(
        tickets.c.owner_id == owner_id, tickets.c.created_at >= since
    )
    return await connection.scalar(query) or 0


async def usable(connection: Connection, ticket_id: str, account_id: str) -> Row[Any]:
    """The account's own ticket, or one that no account has yet."""
    query = select(tickets, name_of(tickets.c.owner_id).label("username")).filter_by(id=ticket_id)
    ticket = (await connection.execute(query)).first() if is_id(ticket_id) else None
    if not ticket:
        raise RefusedError(Refusal.UNKNOWN_TICKET, "This server holds no such ticket.")
    if ticket.username is not None and ticket.owner_id != account_id:
        raise RefusedError(Refusal.NOT_YOUR_TICKET, "The ticket is another account's.")
    return ticket


async def take(connection: Connection, ticket_id: str, account_id: str) -> None:
    # Another account may be taking it, or its guest joining one.
    await connection.execute(select(tickets.c.id).filter_by(id=ticket_id).with_for_update())
    await usable(connection, ticket_id, account_id)
    await connection.execute(update(tickets).filter_by(id=ticket_id).values(owner_id=account_id))


async def hand_over(connection: Connection, guest_id: str, account_id: str) -> None:
    await connection.execute(_HAND_OVER, {"guest_id": guest_id, "account_id": account_id})


async def delete_all_of(connection: Connection, account_id: str) -> None:
    await connection.execute(delete(tickets).filter_by(owner_id=account_id))
