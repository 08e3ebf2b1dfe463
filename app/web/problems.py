"""Every error that REST can give, as an RFC 9457 problem."""

import math
from collections import defaultdict
from enum import Enum
from http import HTTPStatus
from typing import Any

from pydantic import BaseModel, Field
from starlette.responses import Response

MEDIA_TYPE = "application/problem+json"


class Fault(Enum):
    """A member's name, in lower case, is its stable code."""

    NOT_SIGNED_IN = 401, "This needs a valid access token. Refresh it, or sign in."
    BAD_CREDENTIALS = 401, "The username or the password is wrong."
    BAD_REFRESH_TOKEN = 401, "The refresh token is unknown, expired or revoked."
    BAD_RECOVERY_CODE = 401, "The username or the recovery code is wrong."
    BAD_PORTAL_TOKEN = 401, "The portal's token is not valid."
    REGISTRATION_CLOSED = 403, "This server does not let people register."
    BANNED = 403, "The operator has banned this account."
    NO_PASSWORD = 403, "This account signs in through a portal, and has no password."
    WRONG_PASSWORD = 403, "The current password is wrong."
    BAD_ORIGIN = 403, "Pages from this origin may not use the sign-in cookie."
    SIGN_IN_REQUIRED = 403, "A guest cannot do this: register or sign in first."
    NOT_HOST = 403, "Only the host can start the match or free a seat."
    HINTS_NOT_ALLOWED = 403, "Hints are for one person, at Easy or in a practice match."
    NOT_FOUND = 404, "There is nothing at this address."
    UNKNOWN_MATCH = 404, "You have no seat in such a match."
    UNKNOWN_CODE = 404, "No table has this code."
    UNKNOWN_REPLAY = 404, "No match is shared at this link. It may have been taken back."
    METHOD_NOT_ALLOWED = 405, "This address does not take that method."
    REQUEST_TIMEOUT = 408, "The request's body took too long to arrive."
    USERNAME_TAKEN = 409, "An account already has this name, or one that looks the same."
    TABLE_FULL = 409, "This match has already started."
    NO_DECISION = 409, "You have no move to make now."
    MATCH_NOT_OVER = 409, "This can be had only once the match is over."
    NO_REMATCH = 409, "A rematch is for a match that was made for several people."
    TOO_LARGE = 413, "A request's body may be 256 KiB at most."
    INVALID_REQUEST = 422, "The request does not fit this route."
    KEY_REUSED = 422, "This Idempotency-Key was already sent with another request."
    BAD_USERNAME = 422, "A username is 2 to 32 letters, marks, digits, _, - or inner spaces."
    BAD_PASSWORD = 422, "A password is 8 to 256 characters."
    RATE_LIMITED = 429, "Too many requests. Wait a moment."
    TOO_MANY_MATCHES = 429, "You have too many unfinished matches. Finish one, or leave it."
    DAILY_MATCH_LIMIT = 429, "You have started as many ranked matches as one day allows."
    DAILY_TICKET_LIMIT = 429, "You have taken as many tickets as one day allows."
    HEADERS_TOO_LARGE = 431, "A request's headers may be 32 KiB in all."
    INTERNAL_ERROR = 500, "The server has a fault, which it has logged."
    STORAGE_UNAVAILABLE = 503, "The server cannot use its database just now. Try again."
    SERVER_BUSY = 503, "The server has too much of this work waiting. Try again."
    PORTAL_UNAVAILABLE = 503, "The server cannot get the portal's keys just now. Try again."

    def __init__(self, status: int, detail: str) -> None:
        self.status, self.detail = status, detail

    @property
    def code(self) -> str:
        return self.name.lower()


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    code: str = Field(
        description="Stable. Later versions may add codes.",
        json_schema_extra={"enum": [fault.code for fault in Fault]},
    )
    detail: str
    reason: str | None = Field(
        None,
        description="Only for a new name that is refused: `no_letters`, `reserved` or `blocked` "
        "with `bad_username`, and `look_alike` with `username_taken`. Later versions may add more.",
    )


class ProblemError(Exception):
    reason: str | None = None

    def __init__(self, fault: Fault, detail: str = "", retry_after: float | None = None) -> None:
        super().__init__(detail or fault.detail)
        self.fault, self.retry_after = fault, retry_after

    def response(self) -> Response:
        status, headers = self.fault.status, {}
        if status in (429, 503):
            headers["Retry-After"] = str(max(1, math.ceil(self.retry_after or 1)))
        if status == 401:
            headers["WWW-Authenticate"] = "Bearer"
        # The detail can quote a field's name, which may be no valid Unicode.
        detail = str(self).encode(errors="replace").decode()
        title = HTTPStatus(status).phrase
        problem = Problem(
            title=title, status=status, code=self.fault.code, detail=detail, reason=self.reason
        )
        return Response(problem.model_dump_json(exclude_none=True), status, headers, MEDIA_TYPE)


SEATED = (Fault.NOT_SIGNED_IN, Fault.UNKNOWN_MATCH)
"""The faults of any route about one of the caller's matches."""
_ANY_ROUTE = (Fault.TOO_LARGE, Fault.INVALID_REQUEST, Fault.RATE_LIMITED, Fault.STORAGE_UNAVAILABLE)


def problems(*faults: Fault) -> dict[int | str, dict[str, Any]]:
    """A route's errors for OpenAPI, with those that any route can give."""
    lines = defaultdict(list)
    for fault in (*faults, *_ANY_ROUTE):
        lines[fault.status].append(f"`{fault.code}`: {fault.detail}")
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {
        status: {"description": "\n\n".join(lines[status]), "content": content}
        for status in sorted(lines)
    }
