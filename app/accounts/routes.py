"""Signing in and out, and the caller's own account."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request

from app.accounts.bodies import (
    Confirmation,
    Credentials,
    Fate,
    GuestJoined,
    PasswordChange,
    PortalSignIn,
    Recovery,
    RecoveryCode,
    Refresh,
    Registration,
    WaitingGuest,
)
from app.accounts.cookie import Cookie
from app.accounts.fates import fate_of
from app.accounts.owners import Owners
from app.accounts.portal import Portal
from app.accounts.service import Accounts
from app.auth.bodies import Tokens, User
from app.auth.callers import Address, Bearer, GuestSigningIn, Player, SignedIn, signed_in
from app.auth.sessions import Caller, Sessions
from app.storage.database import Database
from app.web.parameters import OPTIONAL_TOKEN, IdempotencyKey, TheSettings, resource
from app.web.problems import Fault, ProblemError, problems

TheAccounts = Annotated[Accounts, resource("accounts")]
TheOwners = Annotated[Owners, resource("owners")]
TheSessions = Annotated[Sessions, resource("sessions")]

_HASHING = (Fault.NOT_SIGNED_IN, Fault.SERVER_BUSY)
_SIGN_IN = (*_HASHING, Fault.BANNED)
_CONFIRMED = (*_HASHING, Fault.SIGN_IN_REQUIRED, Fault.NO_PASSWORD, Fault.WRONG_PASSWORD)

router = APIRouter(tags=["accounts"])


# These refuse as dependencies, so that nobody is first told to mend a body that cannot help.
async def _portal(portal: Annotated[Portal | None, resource("portal")]) -> Portal:
    if portal is None:
        raise ProblemError(Fault.NOT_FOUND, "This server has no portal set.")
    return portal


async def _require_registration(settings: TheSettings) -> None:
    if not settings.registration:
        raise ProblemError(Fault.REGISTRATION_CLOSED)


async def _with_password(caller: SignedIn) -> Caller:
    if caller.portal_id is not None:
        raise ProblemError(Fault.NO_PASSWORD)
    return caller


WithPassword = Annotated[Caller, Depends(_with_password)]


@router.post("/auth/guest", status_code=201, responses=problems())
async def become_guest(accounts: TheAccounts, address: Address, cookie: Cookie) -> Tokens:
    """Start playing with no form. A guest's refresh token does not expire."""
    return cookie.keep(await accounts.new_guest(address))


@router.post(
    "/auth/register",
    status_code=201,
    dependencies=[Depends(_require_registration)],
    responses=problems(
        *_SIGN_IN,
        Fault.REGISTRATION_CLOSED,
        Fault.USERNAME_TAKEN,
        Fault.BAD_USERNAME,
        Fault.BAD_PASSWORD,
    ),
    openapi_extra=OPTIONAL_TOKEN,
)
async def register(
    form: Registration,
    guest: GuestSigningIn,
    accounts: TheAccounts,
    address: Address,
    cookie: Cookie,
    key: IdempotencyKey = None,
) -> Tokens:
    """With a guest's token, the account gets that guest's matches, wins and tickets."""
    return cookie.keep(await accounts.register(form, guest, key, address))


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
    "/auth/portal",
    responses=problems(
        *_SIGN_IN, Fault.BAD_PORTAL_TOKEN, Fault.NOT_FOUND, Fault.PORTAL_UNAVAILABLE
    ),
    openapi_extra=OPTIONAL_TOKEN,
)
async def portal_sign_in(
    form: PortalSignIn,
    portal: Annotated[Portal, Depends(_portal)],
    guest: GuestSigningIn,
    address: Address,
    cookie: Cookie,
) -> Tokens:
    """Sign in with a portal's token. The first one of a `sub` makes its account.

    With a guest's token, the account gets that guest's matches, wins and tickets.
    """
    return cookie.keep(await portal.sign_in(form.token, guest, address))


@router.post(
    "/auth/recover",
    responses=problems(*_SIGN_IN, Fault.BAD_RECOVERY_CODE, Fault.BAD_PASSWORD),
    openapi_extra=OPTIONAL_TOKEN,
)
async def recover(
    form: Recovery, guest: GuestSigningIn, accounts: TheAccounts, address: Address, cookie: Cookie
) -> Tokens:
    """Set a new password with the recovery code. Every other device is signed out.

    For ten minutes the same request may be sent again, and gets the same new code.
    """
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


@router.get("/users/{user_id}/fate", responses=problems())
async def fate(user_id: str, database: Annotated[Database, resource("database")]) -> Fate:
    """Whether a guest has joined an account, or an account has been deleted."""
    async with database.read() as connection:
        return await fate_of(connection, user_id)


@router.post(
    "/me/guests",
    responses=problems(Fault.NOT_SIGNED_IN, Fault.SIGN_IN_REQUIRED, Fault.BAD_REFRESH_TOKEN),
)
async def take_in_guest(
    guest: WaitingGuest, caller: SignedIn, accounts: TheAccounts, address: Address
) -> GuestJoined:
    """Take in a guest for which a sign-in answered `guest_joined` false."""
    return GuestJoined(guest_joined=await accounts.take_in(caller, guest.refresh_token, address))


@router.post("/me/password", status_code=204, responses=problems(*_CONFIRMED, Fault.BAD_PASSWORD))
async def change_password(
    form: PasswordChange, caller: WithPassword, owners: TheOwners, address: Address
) -> None:
    """Change the password. Every other device is signed out."""
    await owners.change_password(caller, form, address)


@router.post("/me/recovery-code", responses=problems(*_CONFIRMED, Fault.KEY_REUSED))
async def new_recovery_code(
    form: Confirmation,
    caller: WithPassword,
    owners: TheOwners,
    address: Address,
    key: IdempotencyKey = None,
) -> RecoveryCode:
    """Get a new recovery code. The old one ends."""
    code = await owners.new_recovery_code(caller, form.required_password(), key, address)
    return RecoveryCode(recovery_code=code)


async def _unless_erased(
    request: Request, bearer: Bearer, sessions: TheSessions, owners: TheOwners
) -> Caller | None:
    try:
        return await signed_in(request, bearer)
    except ProblemError as refusal:
        user_id = bearer and sessions.user_named_by(bearer.credentials)
        if user_id and await owners.is_gone_by_erasure(refusal, user_id):
            return None
        raise


@router.post(
    "/me/delete",
    status_code=204,
    responses=problems(*_CONFIRMED, Fault.BAD_PORTAL_TOKEN, Fault.PORTAL_UNAVAILABLE),
)
async def delete_account(
    form: Confirmation,
    caller: Annotated[Caller | None, Depends(_unless_erased)],
    owners: TheOwners,
    address: Address,
    cookie: Cookie,
) -> None:
    """Leave every match, and erase the account with its matches, results and tickets."""
    if caller:
        await owners.erase(caller, form, address)
    cookie.drop()
