"""Reads a client's frame, or says what is wrong with it."""

import msgspec
from msgspec import UNSET, Struct

from app.hearts import Card, CardSet, NotACardError
from app.hearts.cards import NO_CARDS
from app.hearts.hand import PASS_SIZE
from app.live.frames import ClientFrame, Pass, Play, RequestId
from app.live.game import Request
from app.web.guard import is_too_deep
from app.web.limits import NESTING

_decode = msgspec.json.Decoder(ClientFrame).decode


class BadMessageError(ValueError):
    def __init__(self, cause: str, request_id: RequestId = UNSET) -> None:
        super().__init__(cause)
        self.request_id = request_id


class _AnyFrame(Struct):
    id: RequestId = UNSET


def read_frame(text: str | None) -> ClientFrame:
    if text is None:
        raise BadMessageError("A message is a text frame, and this one is binary.")
    data = text.encode()
    if len(data) > 2 * NESTING and is_too_deep(data):
        raise BadMessageError(f"JSON may nest {NESTING} deep at most.")
    try:
        frame: ClientFrame = _decode(data)
    except msgspec.ValidationError as error:
        raise BadMessageError(f"{str(error)[:200]}.", _id_in(data)) from None
    except ValueError as error:
        raise BadMessageError(f"{error}.") from None
    return frame


def read_request(frame: Pass | Play) -> Request:
    try:
        if isinstance(frame, Play):
            return Request(frame.hand_no, Card.parse(frame.card), frame.at_seq)
        cards = CardSet.of(map(Card.parse, frame.cards))
    except NotACardError as error:
        raise BadMessageError(str(error), frame.id) from None
    # Four cards with one repeated must not shrink into a good pass.
    return Request(frame.hand_no, cards if len(frame.cards) == PASS_SIZE else NO_CARDS)


def _id_in(data: bytes) -> RequestId:
    try:
        return msgspec.json.decode(data, type=_AnyFrame).id
    except ValueError:
        return UNSET
