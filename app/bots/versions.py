"""Every released version of the bots.

An offline result is checked by replaying it against the bots that it names, so a released bot
never changes. A different choice in any position is a new version, added beside the old ones.
"""

from collections.abc import Sequence

from app.bots import v1, v2
from app.bots.levels import Bot, Level, moves_of
from app.bots.v2.expert import Expert
from app.hearts import Move, View

_RELEASED = {1: v1.BOTS, 2: v2.BOTS}
BOTS_VERSION = max(_RELEASED)
FIRST_WITH_HOUSE_RULES = 2


class UnknownBotsError(LookupError):
    """A version of the bots that this program does not have."""

    def __init__(self, version: int) -> None:
        super().__init__(f"There are no bots of version {version}; the newest is {BOTS_VERSION}.")


class _UnknownLevelError(UnknownBotsError):
    def __init__(self, level: object) -> None:
        LookupError.__init__(self, f"{level!r} is not a level: they are {', '.join(Level)}.")


def bot_for(level: Level, version: int = BOTS_VERSION) -> Bot:
    try:
        return _RELEASED[version][level]
    except KeyError:
        if version in _RELEASED:
            raise _UnknownLevelError(level) from None
        raise UnknownBotsError(version) from None


def newest_expert() -> Expert:
    """The coach, which also prices the cards that it does not choose."""
    return v2.EXPERT


def choose_many(level: Level, version: int, views: Sequence[View]) -> list[Move]:
    """The move for each view, in order."""
    return moves_of(bot_for(level, version), views)
