"""What a bot is, and the levels that a player can choose."""

from collections.abc import Callable
from enum import StrEnum

from app.hearts import Move, View

Bot = Callable[[View], Move]
"""Given a view that has a decision in it, a bot answers with a legal move."""


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"
