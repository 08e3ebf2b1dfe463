"""What the sync routes take and give."""

from enum import StrEnum
from typing import Any, Literal

from pydantic import BaseModel, Field

from app.web.parameters import ALWAYS_SENT

MATCHES_A_TICKET = 1000
RESULTS_AN_UPLOAD = 20


class Ticket(BaseModel):
    model_config = ALWAYS_SENT

    id: str
    seed: str = Field(description="Match `i` is dealt from the SHA-256 of `{seed}:{i}`.")
    key: str = Field(description="The 32 bytes that sign results, in hex.")
    count: int = MATCHES_A_TICKET


class Upload(BaseModel):
    # Not `list[str]`: a result that is no string must fail alone.
    results: list[Any] = Field(max_length=RESULTS_AN_UPLOAD, description="Each a compact JWS.")


class Refusal(StrEnum):
    MALFORMED = "malformed"
    UNKNOWN_TICKET = "unknown_ticket"
    NOT_YOUR_TICKET = "not_your_ticket"
    BAD_SIGNATURE = "bad_signature"
    ILLEGAL_MOVE = "illegal_move"
    UNFINISHED = "unfinished"
    UNKNOWN_BOTS = "unknown_bots"
    DAILY_CAP = "daily_cap"


class RefusedError(Exception):
    def __init__(self, code: Refusal, detail: str) -> None:
        super().__init__(code, detail)
        self.code, self.detail = code, detail


class Receipt(BaseModel):
    model_config = ALWAYS_SENT

    status: Literal["credited", "duplicate", "deferred", "rejected"]
    ranking_points: int = 0
    code: Refusal | None = None
    detail: str | None = None
    match_id: str | None = Field(None, description="Once it is recorded: its id, for a review.")

    @staticmethod
    def refusing(error: RefusedError) -> "Receipt":
        may_pass_later = error.code in (Refusal.UNKNOWN_BOTS, Refusal.DAILY_CAP)
        return Receipt(
            status="deferred" if may_pass_later else "rejected",
            code=error.code,
            detail=error.detail,
        )


class Receipts(BaseModel):
    results: list[Receipt]
