"""Hints, reviews and progress."""

from typing import Annotated

from fastapi import APIRouter, Response

from app.auth.callers import Player
from app.coach.bodies import Hint, Progress, Review
from app.coach.progress import Pricer
from app.coach.service import Coach
from app.web.parameters import resource
from app.web.problems import SEATED, Fault, problems

TheCoach = Annotated[Coach, resource("coach")]
ThePricer = Annotated[Pricer, resource("pricer")]

router = APIRouter(tags=["learning"])


@router.get(
    "/matches/{match_id}/hint",
    responses=problems(*SEATED, Fault.HINTS_NOT_ALLOWED, Fault.NO_DECISION),
)
async def hint(match_id: str, caller: Player, coach: TheCoach) -> Hint:
    """The Expert's choice from the caller's own view. For one person, at Easy or in practice."""
    return await coach.hint(caller, match_id)


@router.get(
    "/matches/{match_id}/review",
    response_model=Review,
    responses=problems(*SEATED, Fault.MATCH_NOT_OVER, Fault.SERVER_BUSY),
)
async def review(match_id: str, caller: Player, coach: TheCoach) -> Response:
    """Every hand of a finished match face up. It also takes the id of an uploaded result."""
    return Response(await coach.review(caller, match_id), media_type="application/json")


@router.get("/me/progress", responses=problems(Fault.NOT_SIGNED_IN, Fault.SERVER_BUSY))
async def progress(caller: Player, pricer: ThePricer) -> Progress:
    """The points given away in the caller's last 50 finished matches. Each call prices a few."""
    return await pricer.progress(caller.id)
