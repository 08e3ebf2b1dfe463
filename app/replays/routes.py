"""Shared matches by REST."""

from typing import Annotated

from fastapi import APIRouter, Request, Response

from app.auth.callers import Address, Player
from app.replays.bodies import Share, SharedMatch
from app.replays.service import Replays
from app.web.base_path import home_url
from app.web.parameters import resource
from app.web.problems import SEATED, Fault, problems

TheReplays = Annotated[Replays, resource("replays")]

router = APIRouter(tags=["sharing"])


@router.post("/matches/{match_id}/share", responses=problems(*SEATED, Fault.MATCH_NOT_OVER))
async def share_match(
    match_id: str, caller: Player, replays: TheReplays, request: Request
) -> Share:
    """A link that anyone can open. It is the same link until it is taken back."""
    token = await replays.share(caller, match_id)
    return Share(token=token, url=f"{home_url(request)}replay/{token}")


@router.delete("/matches/{match_id}/share", status_code=204, responses=problems(*SEATED))
async def unshare_match(match_id: str, caller: Player, replays: TheReplays) -> None:
    """Ends the caller's link, if there is one. Sharing again makes another."""
    await replays.take_back(caller, match_id)


@router.get(
    "/replays/{token}",
    response_model=SharedMatch,
    responses=problems(Fault.UNKNOWN_REPLAY, Fault.SERVER_BUSY),
)
async def replay(token: str, replays: TheReplays, address: Address) -> Response:
    """Every hand of a shared match face up. It needs no sign-in."""
    return Response(await replays.watch(token, address), media_type="application/json")
