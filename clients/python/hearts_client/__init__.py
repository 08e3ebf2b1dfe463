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
    Daily,
    DailyEntry,
    Difficulty,
    Entry,
    Leaderboard,
    Match,
    OwnScore,
    OwnTry,
    Player,
    Rating,
    RatingBoard,
    RatingEntry,
    Rules,
    Share,
    State,
    TableState,
    Tally,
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
    "Daily",
    "DailyEntry",
    "Difficulty",
    "Entry",
    "HeartsError",
    "Leaderboard",
    "Match",
    "NetworkError",
    "OwnScore",
    "OwnTry",
    "Player",
    "ProblemCode",
    "Rating",
    "RatingBoard",
    "RatingEntry",
    "RefusalCode",
    "RefusedError",
    "Rules",
    "Share",
    "State",
    "Table",
    "TableState",
    "Tally",
    "Tokens",
    "Trick",
    "User",
    "View",
]
