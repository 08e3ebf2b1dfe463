"""The computer players. Each is a pure function of a view, in whole-number arithmetic."""

from app.bots.levels import Bot, Level
from app.bots.versions import BOTS_VERSION, UnknownBotsError, bot_for, choose_many, newest_expert

__all__ = [
    "BOTS_VERSION",
    "Bot",
    "Level",
    "UnknownBotsError",
    "bot_for",
    "choose_many",
    "newest_expert",
]
