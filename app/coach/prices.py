"""Reads and stores what a person's finished matches cost them."""

from typing import NamedTuple

from sqlalchemy import select

from app.bots import BOTS_VERSION
from app.coach.schema import prices
from app.ranking.record import Completed, last_completed
from app.storage.connection import Connection
from app.storage.database import upsert

LATEST = 50


class Price(NamedTuple):
    hands: int
    cost: int


async def read_prices(connection: Connection, user_id: str) -> dict[Completed, Price | None]:
    """Newest first. An older Expert's price is None too, so that one chart has one measure."""
    latest = await last_completed(connection, user_id, LATEST)
    query = select(*prices.c["match_id", "seat", "hands", "cost"]).where(
        prices.c.match_id.in_([each.match_id for each in latest]), prices.c.bots >= BOTS_VERSION
    )
    found = {(key, seat): Price(*rest) for key, seat, *rest in await connection.execute(query)}
    return {each: found.get((each.match_id, each.seat)) for each in latest}


async def store_price(
    connection: Connection, user_id: str, result: Completed, price: Price
) -> None:
    """Hold the user's lock. It passes over a result that is priced, or is no longer theirs."""
    if (await read_prices(connection, user_id)).get(result, price) is None:
        values = {"bots": BOTS_VERSION} | price._asdict()
        row = upsert(connection, prices).values(
            match_id=result.match_id, seat=result.seat, **values
        )
        await connection.execute(
            row.on_conflict_do_update(index_elements=prices.primary_key, set_=values)
        )
