"""Every frame of the WebSocket. `/asyncapi.json` is made from these types, docstrings included."""

from datetime import datetime
from enum import IntEnum, StrEnum
from typing import Annotated

from msgspec import UNSET, Meta, Raw, Struct, UnsetType, field

from app.hearts import Rule, Seat
from app.hearts.view import ViewJson
from app.live.clock import LONGEST_DELAY
from app.matches.players import Player
from app.matches.roster import Status
from app.web.problems import Fault

RequestId = Raw | UnsetType
"""Kept as the client wrote it, so that any JSON value comes back unchanged."""
Id = Annotated[RequestId, Meta(description="Any JSON value, which the answer repeats.")]
CardText = Annotated[str, Meta(description="Rank then suit, such as `QS` or `TH`.")]
ErrorCode = Annotated[
    str,
    Meta(
        description="Stable. Later versions may add codes.",
        extra_json_schema={
            "enum": [
                "bad_message",
                *(rule.value for rule in Rule),
                Fault.STORAGE_UNAVAILABLE.code,
                Fault.INTERNAL_ERROR.code,
            ]
        },
    ),
]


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


class _Tagged(Struct, tag_field="type", tag=str.lower, gc=False):
    pass


class Hello(_Tagged):
    """The first frame, within 10 seconds. It is answered by a `state` with no events."""

    token: Annotated[str, Meta(description="An access token.")]
    page: Annotated[
        Annotated[str, Meta(max_length=64)] | None,
        Meta(description="Names this client, and is fixed while its page is open."),
    ] = None
    attempt: Annotated[
        float | None,
        Meta(description="Goes up with each hello of a `page`. A lower never replaces a higher."),
    ] = None
    id: Id = UNSET


class Pass(_Tagged):
    """Pass three cards. It is answered by one `state` or one `error`."""

    hand_no: int
    cards: list[CardText]
    id: Id = UNSET


class Play(_Tagged):
    """Play a card. It is answered by one `state` or one `error`."""

    hand_no: int
    card: CardText
    at_seq: Annotated[int | None, Meta(description="Refuse it unless `seq` is this.")] = None
    id: Id = UNSET


class Ping(_Tagged):
    """It is answered by a `pong`."""

    id: Id = UNSET


class Say(_Tagged):
    """Everyone at the table gets a `said`."""

    phrase: Phrase
    id: Annotated[RequestId, Meta(description="Repeated only in an `error`.")] = UNSET


class Ready(_Tagged):
    """This seat could not act until now, or will not for `in_seconds`. It is not answered.

    Its clock for the present decision starts again then, but at most 15 seconds, or
    `turn_seconds` if that is less, after the decision fell due. A later one replaces an earlier.
    """

    in_seconds: Annotated[float, Meta(ge=0, le=LONGEST_DELAY)] = 0
    id: Annotated[RequestId, Meta(description="Repeated only in an `error`.")] = UNSET


ClientFrame = Hello | Pass | Play | Ping | Say | Ready


class Passed(_Tagged):
    seat: Seat


class Played(_Tagged):
    seat: Seat
    card: CardText


class TrickWon(_Tagged, tag="trick_won"):
    seat: Seat
    points: int


class HandScored(_Tagged, tag="hand_scored"):
    hand_no: int
    scores: list[int]
    moon: Seat | None


class MatchOver(_Tagged, tag="match_over"):
    winner: Seat
    ranking_points: Annotated[int, Meta(description="What the receiver earned.")]


ToldEvent = Passed | Played | TrickWon | HandScored | MatchOver


class TableState(Struct, gc=False):
    """What a state adds where several people play. Numbers of seconds are from now."""

    status: Status
    host: Annotated[
        Seat | None,
        Meta(description="It passes on while a waiting table's has had no socket for 20 seconds."),
    ]
    clock: Annotated[list[float | None], Meta(description="The time that each seat has left.")]
    starts_in: Annotated[float | None, Meta(description="For a quick match that is waiting.")]
    rematch: Annotated[str | None, Meta(description="Its id, once someone has asked for one.")]
    stand_ins: Annotated[
        list[int],
        Meta(description="By seat: the moves made for its person since their own last one."),
    ] = field(default_factory=list)
    seated_at: Annotated[
        list[datetime | None],
        Meta(description="By seat: when its person sat down. It changes when a seat is taken."),
    ] = field(default_factory=list)


class State(_Tagged):
    """All that the receiver may know. After a move, it is sent only once the move is stored."""

    seq: Annotated[int, Meta(description="The passes and plays of all four seats so far.")]
    events: Annotated[list[ToldEvent], Meta(description="Since this socket's last state.")]
    view: Annotated[ViewJson | None, Meta(description="Null while the table is waiting.")]
    players: Annotated[list[Player | None], Meta(description="By seat. Null for an open one.")]
    table: TableState | UnsetType = UNSET
    id: Id = UNSET


class Error(_Tagged):
    """A refusal. The match is unchanged, and the socket stays open."""

    code: ErrorCode
    message: str
    id: Id = UNSET


class Pong(_Tagged):
    """The answer to a `ping`."""

    id: Id = UNSET


class Said(_Tagged):
    """A phrase from one of the people at the table."""

    seat: Seat
    phrase: Phrase


ServerFrame = State | Error | Pong | Said
