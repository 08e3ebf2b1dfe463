"""The frames of the WebSocket, in and out."""

from enum import IntEnum, StrEnum

import msgspec
from msgspec import Raw, Struct

from app.hearts import Card, CardSet, NotACardError
from app.hearts.cards import NO_CARDS
from app.hearts.hand import PASS_SIZE
from app.tables.game import Request
from app.web.guard import is_too_deep
from app.web.limits import NESTING

NO_ID = Raw()


class Close(IntEnum):
    FAULT = 1011
    TRY_AGAIN = 1013
    NO_HELLO = 4401
    NO_SEAT = 4404
    REPLACED = 4409
    TOO_FAST = 4429

    @property
    def reason(self) -> str:
        return self.name.lower()


class Phrase(StrEnum):
    HELLO = "hello"
    WELL_PLAYED = "well_played"
    OOPS = "oops"
    THANKS = "thanks"
    HURRY = "hurry"
    GOOD_GAME = "good_game"


class _Frame(Struct, tag_field="type", tag=str.lower, kw_only=True, gc=False):
    id: Raw = NO_ID
    """Kept as the client wrote it, so that any JSON value comes back unchanged."""


class Hello(_Frame):
    token: str


class Ping(_Frame):
    pass


class Say(_Frame):
    phrase: Phrase


class Pass(_Frame):
    hand_no: int
    cards: list[str]

    def request(self) -> Request:
        cards = CardSet.of(map(Card.parse, self.cards))
        # Four cards with one repeated must not shrink into a good pass.
        return Request(self.hand_no, cards if len(self.cards) == PASS_SIZE else NO_CARDS)


class Play(_Frame):
    hand_no: int
    card: str
    at_seq: int | None = None

    def request(self) -> Request:
        return Request(self.hand_no, Card.parse(self.card), self.at_seq)


class _AnyFrame(Struct):
    id: Raw = NO_ID


class BadMessageError(ValueError):
    def __init__(self, cause: str, request_id: Raw = NO_ID) -> None:
        super().__init__(cause)
        self.request_id = request_id


Message = Hello | Ping | Say | Pass | Play

_decode = msgspec.json.Decoder(Message).decode
_encode = msgspec.json.Encoder().encode


def read_message(text: str | None) -> Message:
    if text is None:
        raise BadMessageError("A message is a text frame, and this one is binary.")
    data = text.encode()
    if len(data) > 2 * NESTING and is_too_deep(data):
        raise BadMessageError(f"JSON may nest {NESTING} deep at most.")
    try:
        message: Message = _decode(data)
    except msgspec.ValidationError as error:
        raise BadMessageError(f"{str(error)[:200]}.", _id_in(data)) from None
    except ValueError as error:
        raise BadMessageError(f"{error}.") from None
    return message


def read_request(message: Pass | Play) -> Request:
    try:
        return message.request()
    except NotACardError as error:
        raise BadMessageError(str(error), message.id) from None


def _id_in(data: bytes) -> Raw:
    try:
        return msgspec.json.decode(data, type=_AnyFrame).id
    except ValueError:
        return NO_ID


def frame(fields: dict[str, object], request_id: Raw = NO_ID) -> str:
    if request_id:
        fields["id"] = request_id
    return _encode(fields).decode()


def error_frame(code: str, message: str, request_id: Raw) -> str:
    return frame({"type": "error", "code": code, "message": message}, request_id)
