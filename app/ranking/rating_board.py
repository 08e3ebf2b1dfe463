"""The board of ratings."""

from pydantic import BaseModel

from app.auth.sessions import Caller
from app.ranking.pages import Order, PageQuery, read_page
from app.ranking.ratings import RATING_BOARD
from app.ranking.schema import HAS_LISTED_RATING, ratings
from app.storage.connection import Connection


class RatingEntry(BaseModel):
    rank: int
    user_id: str
    username: str
    rating: int
    matches: int


class RatingBoard(BaseModel):
    entries: list[RatingEntry]
    total: int
    me: RatingEntry | None


_SHOWN = (-ratings.c.minus_rating).label("rating"), ratings.c.matches
_ORDER = Order(RATING_BOARD, ratings.c.minus_rating, HAS_LISTED_RATING, _SHOWN)


async def read_rating_board(
    snapshot: Connection, query: PageQuery, caller: Caller | None
) -> RatingBoard:
    return RatingBoard(**(await read_page(snapshot, RATING_BOARD, _ORDER, query, caller))._asdict())
