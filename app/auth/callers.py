"""Who is calling, as dependencies for routes."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.auth.sessions import Caller, Sessions
from app.web.guard import address_of
from app.web.limits import REQUESTS_A_USER, Limiter
from app.web.problems import Fault, ProblemError

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _caller_if_any(request: Request, bearer: Bearer) -> Caller | None:
    if bearer is None:
        return None
    sessions: Sessions = request.state.sessions
    limiter: Limiter = request.state.limiter
    if limiter.is_on:
        # Refused before the database is read, and spent after: a revoked token spends nothing.
        await limiter.require_left((REQUESTS_A_USER, sessions.user_named_by(bearer.credentials)))
    caller = await sessions.caller(bearer.credentials)
    await limiter.spend(REQUESTS_A_USER, caller.id)
    return caller


Anyone = Annotated[Caller | None, Depends(_caller_if_any)]


async def _caller(caller: Anyone) -> Caller:
    if caller is None:
        raise ProblemError(Fault.NOT_SIGNED_IN)
    return caller


Player = Annotated[Caller, Depends(_caller)]


async def _account(caller: Player) -> Caller:
    if caller.username is None:
        raise ProblemError(Fault.SIGN_IN_REQUIRED)
    return caller


async def signed_in(request: Request, bearer: Bearer) -> Caller:
    """`SignedIn`, for a route that must see the refusal."""
    return await _account(await _caller(await _caller_if_any(request, bearer)))


async def _guest_signing_in(request: Request, bearer: Bearer) -> Caller | None:
    sessions: Sessions = request.state.sessions
    return await sessions.guest_signing_in(bearer.credentials if bearer else None)


async def _address(request: Request) -> str:
    return address_of(request)


SignedIn = Annotated[Caller, Depends(_account)]
GuestSigningIn = Annotated[Caller | None, Depends(_guest_signing_in)]
Address = Annotated[str, Depends(_address)]
