"""A result as a device sends it: a compact JWS, read in the steps that each have their own code."""

import hmac
import re
from typing import Annotated, Literal, NamedTuple, TypeVar

import msgspec
from jwt.utils import base64url_decode, base64url_encode
from msgspec import Meta, Struct

from app.bots import Level
from app.hearts import Card, CardSet, Move, NotACardError
from app.hearts.hand import PASS_SIZE
from app.sync.schemas import MATCHES_A_TICKET, Refusal, RefusedError
from app.web.guard import is_too_deep

T = TypeVar("T")

_COMPACT = re.compile(r"([\w-]+)\.([\w-]*)\.([\w-]*)", re.ASCII)


class _Header(Struct):
    alg: Literal["HS256"]
    kid: str


class Claim(Struct):
    index: Annotated[int, Meta(ge=0, lt=MATCHES_A_TICKET)]
    difficulty: Level
    bots: Annotated[int, Meta(ge=1)]
    moves: list[str | Annotated[list[str], Meta(min_length=PASS_SIZE, max_length=PASS_SIZE)]]

    def parsed_moves(self) -> list[Move]:
        return [
            Card.parse(move) if isinstance(move, str) else CardSet.of(map(Card.parse, move))
            for move in self.moves
        ]


class Signed(NamedTuple):
    ticket_id: str
    header: str
    payload: str
    signature: str

    @staticmethod
    def read(result: object) -> "Signed":
        parts = _COMPACT.fullmatch(result) if isinstance(result, str) else None
        if not parts:
            raise RefusedError(Refusal.MALFORMED, "A result is a compact JWS.")
        return Signed(_decode(parts[1], _Header, "header").kid, *parts.groups())

    def verify(self, key: str) -> None:
        digest = hmac.digest(bytes.fromhex(key), f"{self.header}.{self.payload}".encode(), "sha256")
        if not hmac.compare_digest(base64url_encode(digest), self.signature.encode()):
            raise RefusedError(Refusal.BAD_SIGNATURE, "The ticket's key did not sign this.")

    def claim(self) -> Claim:
        claim = _decode(self.payload, Claim, "payload")
        try:
            claim.parsed_moves()
        except NotACardError as error:
            raise RefusedError(Refusal.MALFORMED, str(error)) from None
        return claim


def _decode(part: str, shape: type[T], name: str) -> T:
    try:
        data = base64url_decode(part)
        if is_too_deep(data):
            raise ValueError("it is nested too deeply")
        return msgspec.json.decode(data, type=shape)
    except ValueError as error:
        cause = str(error)[:200]
        raise RefusedError(Refusal.MALFORMED, f"The {name} cannot be read: {cause}.") from None
