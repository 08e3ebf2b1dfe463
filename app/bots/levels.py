"""What a bot is, and the levels that a player can choose."""

from collections.abc import Callable, Sequence
from enum import StrEnum

from app.hearts import Move, View

Bot = Callable[[View], Move]
"""Given a view that has a decision in it, a bot answers with a legal move."""


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


def moves_of(bot: Bot, views: Sequence[View]) -> list[Move]:
    """The move for each view, in one batch where the bot has a `choose_many`."""
    choose_many = getattr(bot, "choose_many", None)
    return choose_many(views) if choose_many else list(map(bot, views))
