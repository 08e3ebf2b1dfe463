"""The feed of results, and who a user is at the portal."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from fastapi.security import HTTPBearer
from pydantic import BaseModel, Field

from app.auth.users import find_user
from app.base.ids import is_id
from app.ranking.feed import Feed, read_feed
from app.storage.database import Database
from app.web.operator_key import bears_operator_key
from app.web.parameters import TheSettings, resource
from app.web.problems import Fault, ProblemError, problems

TheDatabase = Annotated[Database, resource("database")]
After = Annotated[
    str,
    Query(
        pattern="^[0-9]{0,18}$",
        description="The `next` of an earlier answer. Without it, the feed is read from its start.",
    ),
]
FeedLimit = Annotated[int, Query(ge=1, le=1000, description="How many to return.")]

_DESCRIBED_KEY = HTTPBearer(
    scheme_name="OperatorKey", description="`HEARTS_OPERATOR_KEY`", auto_error=False
)


async def _require_operator(request: Request, settings: TheSettings) -> None:
    if settings.operator_key is None:
        raise ProblemError(Fault.NOT_FOUND)
    if not bears_operator_key(request):
        raise ProblemError(Fault.NOT_SIGNED_IN, "This needs the operator's key as its token.")


router = APIRouter(
    prefix="/operator",
    tags=["operator"],
    dependencies=[Depends(_DESCRIBED_KEY), Depends(_require_operator)],
    responses=problems(Fault.NOT_SIGNED_IN, Fault.NOT_FOUND),
)


class OperatorUser(BaseModel):
    user_id: str
    username: str
    portal_id: str | None = Field(description="The `sub` of an account that a portal signed in.")


@router.get("/results")
async def operator_results(
    database: TheDatabase, after: After = "", limit: FeedLimit = 100
) -> Feed:
    """Every account's results, oldest first. Passing `next` as `after` gives each exactly once.

    A guest's results appear when the guest joins an account.
    """
    return await read_feed(database, int(after or 0), limit)


@router.get("/users/{user_id}")
async def operator_user(user_id: str, database: TheDatabase) -> OperatorUser:
    """The account behind a `user_id`, such as that of a leaderboard's entry."""
    async with database.look_up() as connection:
        user = await find_user(connection, user_id) if is_id(user_id) else None
    if not user or user.username is None:
        raise ProblemError(Fault.NOT_FOUND, "No account has this id.")
    return OperatorUser(user_id=user.id, username=user.username, portal_id=user.portal_id)
