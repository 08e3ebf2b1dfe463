"""Whatever can take a seat in the arena."""

from collections.abc import Sequence

from app.bots import Bot
from app.bots.v1.expert import Expert
from app.hearts import Match, Move, Seat, View

Decision = tuple[Match, Seat]


class ArenaError(Exception):
    """A contestant cannot go on. The text is one line that says why."""


class Contestant:
    games_at_once = 1

    def __init__(self, name: str) -> None:
        self.name = name

    def choose(self, decisions: Sequence[Decision]) -> list[Move]:
        raise NotImplementedError

    def close(self) -> None:
        """Release whatever it runs on."""


class BotContestant(Contestant):
    games_at_once = 128

    def __init__(self, name: str, bot: Bot) -> None:
        super().__init__(name)
        self._bot = bot

    def choose(self, decisions: Sequence[Decision]) -> list[Move]:
        bot, views = self._bot, [View.of(match, seat) for match, seat in decisions]
        return bot.choose_many(views) if isinstance(bot, Expert) else list(map(bot, views))
