"""What the server sends. A card is text, such as `QS`, and a list of four is by seat.

A test holds each model to the server's OpenAPI or AsyncAPI document. A field that was added later
has a default, for older servers.
"""

from typing import Any, Literal

from msgspec import Struct, field

Difficulty = Literal["easy", "normal", "expert"]
Animal = Literal["elephant", "tiger", "rabbit", "peacock", "deer", "dolphin", "bear", "parrot"]


class User(Struct, frozen=True):
    id: str
    username: str | None
    guest: bool
    portal_id: str | None = None


class Tokens(Struct, frozen=True):
    access_token: str
    refresh_token: str
    user: User
    recovery_code: str | None = None
    token_type: Literal["bearer"] = "bearer"
    expires_in: int = 0
    guest_joined: bool = False


class Player(Struct, frozen=True):
    name: str
    bot: bool
    connected: bool
    away: bool = False
    guest: bool = False
    animal: Animal | None = None


class Rules(Struct, frozen=True):
    """The defaults are the standard game."""

    target: int = 100
    hands: int | None = None
    passing: Literal["cycle", "left", "none"] = "cycle"
    jack_of_diamonds: bool = False
    moon: Literal["add", "subtract", "either"] = "add"
    queen_breaks_hearts: bool = True
    points_on_first_trick: bool = False


class Match(Struct, frozen=True):
    id: str
    difficulty: Difficulty
    ranked: bool
    status: Literal["waiting", "playing", "over", "abandoned"]
    seat: int
    code: str | None
    players: list[Player | None]
    seed_hash: str
    seed: str | None
    ranking_points: int | None
    kind: Literal["ranked", "practice", "friends", "quick", "daily"] | None = None
    humans: int = 1
    practice: bool = False
    quick: bool = False
    hints: bool = False
    turn_seconds: int = 45
    created_at: str | None = None
    expires_at: str | None = None
    rules: Rules = Rules()
    rated: bool = False
    daily: str | None = None


class Trick(Struct, frozen=True):
    leader: int
    cards: list[str]


class View(Struct, frozen=True):
    seat: int
    hand_no: int
    phase: Literal["passing", "playing", "over"]
    pass_direction: Literal["left", "right", "across", "none"]
    hand: list[str]
    passed: list[str]
    received: list[str]
    tricks: list[Trick]
    totals: list[int]
    turn: int | None
    legal: list[str]
    points: list[int]
    hearts_broken: bool
    scores: list[list[int]]
    winner: int | None
    rules: Rules = Rules()


class TableState(Struct, frozen=True):
    """What a state adds where several people play. Numbers of seconds are from now."""

    status: Literal["waiting", "playing", "over", "abandoned"]
    host: int | None
    clock: list[float | None]
    starts_in: float | None
    rematch: str | None
    stand_ins: list[int] = field(default_factory=lambda: [0, 0, 0, 0])
    seated_at: list[str | None] = field(default_factory=lambda: [None] * 4)


class State(Struct, frozen=True):
    seq: int
    events: list[dict[str, Any]]
    view: View | None
    players: list[Player | None]
    table: TableState | None = None


class Entry(Struct, frozen=True):
    rank: int
    username: str
    points: int
    wins: int
    offline_wins: int
    best: int
    user_id: str | None = None


class Leaderboard(Struct, frozen=True):
    entries: list[Entry]
    total: int
    me: Entry | None


class Rating(Struct, frozen=True):
    rating: int
    provisional: bool
    matches: int


class RatingEntry(Struct, frozen=True):
    rank: int
    user_id: str
    username: str
    rating: int
    matches: int


class RatingBoard(Struct, frozen=True):
    entries: list[RatingEntry]
    total: int
    me: RatingEntry | None


class DailyEntry(Struct, frozen=True):
    rank: int
    username: str
    score: int


class OwnScore(Struct, frozen=True):
    rank: int
    username: str | None
    score: int


class OwnTry(Struct, frozen=True):
    id: str
    status: Literal["waiting", "playing", "over", "abandoned"]
    hands: list[int] | None


class Tally(Struct, frozen=True):
    score: int
    players: int


class Daily(Struct, frozen=True):
    date: str
    today: str
    ends_at: str
    par: int | None
    players: int
    entries: list[DailyEntry]
    total: int
    spread: list[Tally]
    me: OwnScore | None
    match: OwnTry | None
    streak: int


class Share(Struct, frozen=True):
    token: str
    url: str
