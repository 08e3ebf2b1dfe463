"""Matches by REST."""

from typing import Annotated

from fastapi import APIRouter, Path

from app.auth.callers import Address, Player
from app.lobby.bodies import Invitation, Matches, MatchInfo, NewMatch, Seating
from app.lobby.service import Lobby
from app.matches.roster import Status
from app.web.parameters import IdempotencyKey, Limit, Offset, resource
from app.web.problems import SEATED, Fault, problems

TheLobby = Annotated[Lobby, resource("lobby")]
SeatNumber = Annotated[int, Path(ge=0, le=3)]

_SITTING = (Fault.NOT_SIGNED_IN, Fault.TOO_MANY_MATCHES)

router = APIRouter(prefix="/matches", tags=["matches"])


@router.post(
    "", status_code=201, responses=problems(*_SITTING, Fault.DAILY_MATCH_LIMIT, Fault.KEY_REUSED)
)
async def create_match(
    form: NewMatch, caller: Player, lobby: TheLobby, key: IdempotencyKey = None
) -> MatchInfo:
    """Make a match, with the caller in seat 0. Play it at `/api/v1/matches/{id}/ws`."""
    return await lobby.create(caller, form, key)


@router.get("", responses=problems(Fault.NOT_SIGNED_IN))
async def list_matches(
    caller: Player,
    lobby: TheLobby,
    status: Status | None = None,
    limit: Limit = 50,
    offset: Offset = 0,
) -> Matches:
    """The caller's own online matches, newest first."""
    return Matches(matches=await lobby.own(caller, status, limit, offset))


@router.post("/join", responses=problems(*_SITTING, Fault.UNKNOWN_CODE, Fault.TABLE_FULL))
async def join_match(
    invitation: Invitation, caller: Player, lobby: TheLobby, address: Address
) -> MatchInfo:
    """Sit down at a friend's table. Joining again gives the same seat."""
    return await lobby.join(caller, invitation, address)


@router.post("/quick", responses=problems(*_SITTING, Fault.KEY_REUSED))
async def quick_match(caller: Player, lobby: TheLobby, key: IdempotencyKey = None) -> MatchInfo:
    """Sit down with whoever else is waiting. Bots fill the table after a short wait."""
    return await lobby.quick(caller, key)


@router.get("/{match_id}", responses=problems(*SEATED))
async def read_match(match_id: str, caller: Player, lobby: TheLobby) -> MatchInfo:
    """A match in which the caller has a seat."""
    return await lobby.info(caller, match_id)


@router.delete("/{match_id}", status_code=204, responses=problems(*SEATED))
async def leave_match(match_id: str, caller: Player, lobby: TheLobby) -> None:
    """A bot takes the seat, and it is a loss unless the caller made no move.

    At a table of friends, joining with `take_seat` gives the seat back.
    """
    await lobby.leave(caller, match_id)


@router.delete(
    "/{match_id}/seats/{seat}",
    status_code=204,
    responses=problems(*SEATED, Fault.NOT_HOST, Fault.TABLE_FULL, Fault.KEY_REUSED),
)
async def free_seat(
    match_id: str, seat: SeatNumber, caller: Player, lobby: TheLobby, key: IdempotencyKey = None
) -> None:
    """The host opens another person's seat at a table of friends that is waiting.

    A seat that nobody holds stays as it is. With a key, a repeat unseats nobody who came since.
    """
    await lobby.free_seat(caller, match_id, seat, key)


@router.post("/{match_id}/start", responses=problems(*SEATED, Fault.NOT_HOST))
async def start_match(match_id: str, caller: Player, lobby: TheLobby) -> MatchInfo:
    """The host starts early, and bots fill the open seats.

    Once the host has had no socket for 20 seconds, so may whoever `table.host` then names.
    """
    return await lobby.start(caller, match_id)


@router.post(
    "/{match_id}/rematch",
    responses=problems(
        *SEATED, Fault.TOO_MANY_MATCHES, Fault.NO_REMATCH, Fault.MATCH_NOT_OVER, Fault.TABLE_FULL
    ),
)
async def rematch(
    match_id: str, caller: Player, lobby: TheLobby, form: Seating | None = None
) -> MatchInfo:
    """Sit down again with the same people. It starts once all of them have asked."""
    return await lobby.rematch(caller, match_id, form or Seating())
