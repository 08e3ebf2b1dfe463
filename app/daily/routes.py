"""The daily deal by REST."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.auth.callers import Anyone, Player
from app.daily.bodies import Daily, DailyQuery
from app.daily.service import DailyDeal
from app.lobby.bodies import MatchInfo
from app.web.parameters import OPTIONAL_TOKEN, resource
from app.web.problems import Fault, problems

TheDailyDeal = Annotated[DailyDeal, resource("daily")]

_BEGUN_BEFORE = {"model": MatchInfo, "description": "The match that the caller has begun today."}

router = APIRouter(prefix="/daily", tags=["daily"])


@router.post(
    "",
    status_code=201,
    responses={200: _BEGUN_BEFORE}
    | problems(Fault.NOT_SIGNED_IN, Fault.TOO_MANY_MATCHES, Fault.SERVER_BUSY),
)
async def begin_daily(caller: Player, daily: TheDailyDeal, response: Response) -> MatchInfo:
    """The caller's one try at today's four hands, against three Experts. Leaving uses it up."""
    match, is_new = await daily.begin(caller)
    response.status_code = 201 if is_new else 200
    return match


@router.get(
    "", openapi_extra=OPTIONAL_TOKEN, responses=problems(Fault.NOT_SIGNED_IN, Fault.SERVER_BUSY)
)
async def read_daily(
    query: Annotated[DailyQuery, Query()], caller: Anyone, daily: TheDailyDeal
) -> Daily:
    """A day's scores. A try counts for the day on which it began, whenever it ends."""
    return await daily.standing(caller, query)
