"""A small, typed, async client for hearts-server."""

from hearts_client.client import Client
from hearts_client.codes import ProblemCode, RefusalCode
from hearts_client.errors import (
    ApiError,
    BadAnswerError,
    ClosedError,
    HeartsError,
    NetworkError,
    RefusedError,
)
from hearts_client.models import (
    Animal,
    Difficulty,
    Entry,
    Leaderboard,
    Match,
    Player,
    Rules,
    State,
    TableState,
    Tokens,
    Trick,
    User,
    View,
)
from hearts_client.table import Table

__version__ = "1.1.0"

__all__ = [
    "Animal",
    "ApiError",
    "BadAnswerError",
    "Client",
    "ClosedError",
    "Difficulty",
    "Entry",
    "HeartsError",
    "Leaderboard",
    "Match",
    "NetworkError",
    "Player",
    "ProblemCode",
    "RefusalCode",
    "RefusedError",
    "Rules",
    "State",
    "Table",
    "TableState",
    "Tokens",
    "Trick",
    "User",
    "View",
]
