"""A small, typed, async client for hearts-server."""

from hearts_client.client import Client
from hearts_client.errors import ApiError, ClosedError, HeartsError, RefusedError
from hearts_client.models import (
    Entry,
    Leaderboard,
    Match,
    Player,
    State,
    TableState,
    Trick,
    User,
    View,
)
from hearts_client.table import Table

__all__ = [
    "ApiError",
    "Client",
    "ClosedError",
    "Entry",
    "HeartsError",
    "Leaderboard",
    "Match",
    "Player",
    "RefusedError",
    "State",
    "Table",
    "TableState",
    "Trick",
    "User",
    "View",
]
