"""Whatever can take a seat in the arena."""

from collections.abc import Sequence

from app.bots import Bot
from app.bots.levels import moves_of
from app.hearts import STANDARD_RULES, Match, Move, PassDirection, Seat, View
from app.hearts.seats import by_seat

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
        return moves_of(self._bot, [self._view(match, seat) for match, seat in decisions])

    def _view(self, match: Match, seat: Seat) -> View:
        return View.of(match, seat)


class StandardContestant(BotContestant):
    """A bot that knows no house rule. It gets the legal cards, and takes the rest for standard."""

    def _view(self, match: Match, seat: Seat) -> View:
        view = View.of(match, seat)
        if view.rules.is_standard:
            return view
        board = view.board._replace(points=view.board.penalties, rules=STANDARD_RULES)
        return view._replace(
            hand_no=list(PassDirection).index(view.pass_direction) + 1,
            board=board,
            totals=by_seat([max(total, 0) for total in view.totals]),
        )
