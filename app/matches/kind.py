"""The kinds of match, each with all that it allows."""

from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from app.bots import Level


class Terms(NamedTuple):
    earns_points: bool = False
    hinted_levels: tuple[Level, ...] = ()
    rated_levels: tuple[Level, ...] = ()
    """Online only."""
    is_shared: bool = False
    """Several people may sit. It waits for them, runs a turn clock, and offers a rematch."""
    is_by_invitation: bool = False
    """It has a code, and ends if its wait runs out. Any other that waits then starts."""


class Kind(StrEnum):
    RANKED = "ranked"
    PRACTICE = "practice"
    FRIENDS = "friends"
    QUICK = "quick"
    DAILY = "daily"

    @cached_property
    def terms(self) -> Terms:
        return _TERMS[self]


_TERMS = {
    Kind.RANKED: Terms(
        earns_points=True, hinted_levels=(Level.EASY,), rated_levels=(Level.NORMAL, Level.EXPERT)
    ),
    Kind.PRACTICE: Terms(hinted_levels=tuple(Level)),
    Kind.FRIENDS: Terms(is_shared=True, is_by_invitation=True),
    Kind.QUICK: Terms(rated_levels=tuple(Level), is_shared=True),
    Kind.DAILY: Terms(),
}
