"""The boards, and the caller's own record."""

from typing import Annotated

from fastapi import APIRouter, Query

from app.auth.callers import Anyone, Player
from app.bots import Level
from app.ranking.leaderboard import BoardQuery, Leaderboard, read_leaderboard
from app.ranking.pages import PageQuery
from app.ranking.rating_board import RatingBoard, read_rating_board
from app.ranking.rating_record import Rating, RatingHistory, read_rating, read_rating_history
from app.ranking.record import History, read_history
from app.ranking.statistics import Statistics, read_statistics
from app.settings import Settings
from app.storage.database import Database
from app.web.parameters import OPTIONAL_TOKEN, Limit, Offset, resource
from app.web.problems import Fault, problems

TheDatabase = Annotated[Database, resource("database")]
TheSettings = Annotated[Settings, resource("settings")]

router = APIRouter(tags=["ranking"], responses=problems(Fault.NOT_SIGNED_IN))


@router.get("/leaderboard", openapi_extra=OPTIONAL_TOKEN)
async def leaderboard(
    query: Annotated[BoardQuery, Query()],
    caller: Anyone,
    database: TheDatabase,
    settings: TheSettings,
) -> Leaderboard:
    """Accounts that have a ranked win. Equal values share a rank."""
    async with database.snapshot() as connection:
        return await read_leaderboard(connection, query, caller, settings.timezone)


@router.get("/ratings", openapi_extra=OPTIONAL_TOKEN)
async def ratings(
    query: Annotated[PageQuery, Query()], caller: Anyone, database: TheDatabase
) -> RatingBoard:
    """Accounts whose rating is no longer provisional, highest first. Equal ones share a rank."""
    async with database.snapshot() as connection:
        return await read_rating_board(connection, query, caller)


@router.get("/me/rating")
async def rating(caller: Player, database: TheDatabase) -> Rating:
    """A guest has one too, which goes with them to an account."""
    async with database.look_up() as connection:
        return await read_rating(connection, caller.id)


@router.get("/me/rating/history")
async def rating_history(
    caller: Player, database: TheDatabase, limit: Limit = 50, offset: Offset = 0
) -> RatingHistory:
    """What each rated match did to the caller's rating, newest first."""
    async with database.snapshot() as connection:
        return await read_rating_history(connection, caller.id, limit, offset)


@router.get("/me/history")
async def history(
    caller: Player,
    database: TheDatabase,
    difficulty: Level | None = None,
    limit: Limit = 50,
    offset: Offset = 0,
) -> History:
    """Every match that the caller finished or left, online or offline, newest first."""
    async with database.read() as connection:
        return await read_history(connection, caller.id, difficulty, limit, offset)


@router.get("/me/stats")
async def statistics(caller: Player, database: TheDatabase) -> Statistics:
    """The caller's ranked matches, summed up for each level."""
    async with database.read() as connection:
        return await read_statistics(connection, caller.id)
