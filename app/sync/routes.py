"""Tickets, and the upload of offline results."""

from typing import Annotated

from fastapi import APIRouter

from app.auth.callers import Player, SignedIn
from app.sync.bodies import Receipts, Ticket, Upload
from app.sync.service import Sync
from app.web.parameters import IdempotencyKey, resource
from app.web.problems import Fault, problems

TheSync = Annotated[Sync, resource("sync")]

router = APIRouter(prefix="/sync", tags=["offline"])


@router.post(
    "/tickets", status_code=201, responses=problems(Fault.NOT_SIGNED_IN, Fault.DAILY_TICKET_LIMIT)
)
async def take_ticket(caller: Player, sync: TheSync, key: IdempotencyKey = None) -> Ticket:
    """Get the deals and the signing key for a run of offline matches."""
    return await sync.new_ticket(caller, key)


@router.post(
    "/spares", status_code=201, responses=problems(Fault.NOT_SIGNED_IN, Fault.SIGN_IN_REQUIRED)
)
async def take_spare_ticket(account: SignedIn, sync: TheSync, key: IdempotencyKey = None) -> Ticket:
    """Get a ticket for the device's next player. It goes to the first account to upload on it."""
    return await sync.spare_ticket(account, key)


@router.post(
    "/results", responses=problems(Fault.NOT_SIGNED_IN, Fault.SIGN_IN_REQUIRED, Fault.SERVER_BUSY)
)
async def upload_results(upload: Upload, account: SignedIn, sync: TheSync) -> Receipts:
    """Each result is replayed, and is answered on its own, in the same order."""
    return Receipts(results=await sync.reconcile(account, upload.results))
