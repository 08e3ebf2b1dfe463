"""Signing in and out, and the caller's own account."""

from typing import Annotated

from fastapi import APIRouter

from app.accounts.bodies import (
    Confirmation,
    Credentials,
    PasswordChange,
    Recovery,
    Refresh,
    Registration,
)
from app.accounts.cookie import Cookie
from app.accounts.service import Accounts
from app.auth.bodies import Tokens, User
from app.auth.callers import Address, GuestSigningIn, Player, SignedIn
from app.auth.sessions import Sessions
from app.web.parameters import OPTIONAL_TOKEN, resource
from app.web.problems import Fault, problems

TheAccounts = Annotated[Accounts, resource("accounts")]
TheSessions = Annotated[Sessions, resource("sessions")]

_SIGN_IN = (Fault.NOT_SIGNED_IN, Fault.SERVER_BUSY)
_CONFIRMED = (*_SIGN_IN, Fault.SIGN_IN_REQUIRED, Fault.WRONG_PASSWORD)

router = APIRouter(tags=["accounts"])


@router.post("/auth/guest", status_code=201, responses=problems())
async def become_guest(accounts: TheAccounts, address: Address, cookie: Cookie) -> Tokens:
    """Start playing with no form. A guest's refresh token does not expire."""
    return cookie.keep(await accounts.new_guest(address))


@router.post(
    "/auth/register",
    status_code=201,
    responses=problems(*_SIGN_IN, Fault.USERNAME_TAKEN, Fault.BAD_USERNAME, Fault.BAD_PASSWORD),
    openapi_extra=OPTIONAL_TOKEN,
)
async def register(
    form: Registration,
    guest: GuestSigningIn,
    accounts: TheAccounts,
    address: Address,
    cookie: Cookie,
) -> Tokens:
    """With a guest's token, the account gets that guest's matches, wins and tickets."""
    return cookie.keep(await accounts.register(form, guest, address))


@router.post(
    "/auth/login",
    responses=problems(*_SIGN_IN, Fault.BAD_CREDENTIALS),
    openapi_extra=OPTIONAL_TOKEN,
)
async def login(
    form: Credentials,
    guest: GuestSigningIn,
    accounts: TheAccounts,
    address: Address,
    cookie: Cookie,
) -> Tokens:
    """With a guest's token, the account gets that guest's matches, wins and tickets."""
    return cookie.keep(await accounts.login(form, guest, address))


@router.post(
    "/auth/recover",
    responses=problems(*_SIGN_IN, Fault.BAD_RECOVERY_CODE, Fault.BAD_PASSWORD),
    openapi_extra=OPTIONAL_TOKEN,
)
async def recover(
    form: Recovery, guest: GuestSigningIn, accounts: TheAccounts, address: Address, cookie: Cookie
) -> Tokens:
    """Set a new password with the recovery code. Every other device is signed out."""
    return cookie.keep(await accounts.recover(form, guest, address))


@router.post("/auth/refresh", responses=problems(Fault.BAD_REFRESH_TOKEN, Fault.BAD_ORIGIN))
async def refresh(body: Refresh, sessions: TheSessions, cookie: Cookie) -> Tokens:
    """Get a new access token. The refresh token stays the same."""
    return cookie.keep(await sessions.refresh(cookie.token(body)))


@router.post("/auth/logout", status_code=204, responses=problems(Fault.BAD_ORIGIN))
async def logout(body: Refresh, sessions: TheSessions, cookie: Cookie) -> None:
    """Revoke the refresh token, and the access tokens that came from it."""
    await sessions.close(cookie.token(body))
    cookie.drop()


@router.get("/me", responses=problems(Fault.NOT_SIGNED_IN))
async def me(caller: Player) -> User:
    """The user that the token stands for."""
    return caller.user


@router.post("/me/password", status_code=204, responses=problems(*_CONFIRMED, Fault.BAD_PASSWORD))
async def change_password(
    form: PasswordChange, caller: SignedIn, accounts: TheAccounts, address: Address
) -> None:
    """Change the password. Every other device is signed out."""
    await accounts.confirm(caller, form.password, address)
    await accounts.change_password(caller, form.new_password)


@router.post("/me/delete", status_code=204, responses=problems(*_CONFIRMED))
async def delete_account(
    form: Confirmation,
    caller: SignedIn,
    accounts: TheAccounts,
    address: Address,
    cookie: Cookie,
) -> None:
    """Leave every match, and erase the account with its matches, results and tickets."""
    await accounts.confirm(caller, form.password, address)
    await accounts.erase(caller)
    cookie.drop()
