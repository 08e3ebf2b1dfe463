"""The rules that a table may choose, and all that follows from them but the legal plays."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Literal, TypedDict, cast, get_args

from app.hearts.cards import JACK_OF_DIAMONDS, Cards
from app.hearts.errors import BadRulesError
from app.hearts.seats import (
    SEATS,
    SOUTH,
    BySeat,
    PassDirection,
    Seat,
    by_seat,
    not_a_seat,
    with_seat,
)
from app.hearts.trick import Trick

ALL_POINTS = 26
"""The hearts and the queen of spades together, which make a moon."""
JACK_POINTS = -10
TARGETS = range(25, 501)
HAND_COUNTS = range(1, 21)

Passing = Literal["cycle", "left", "none"]
Moon = Literal["add", "subtract", "either"]


class RulesJson(TypedDict):
    """The rules of a match."""

    target: int
    hands: int | None
    passing: Passing
    jack_of_diamonds: bool
    moon: Moon
    queen_breaks_hearts: bool
    points_on_first_trick: bool


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are the standard game. Raises `BadRulesError` for a value out of bounds."""

    target: int = 100
    """The total that ends the match, unless `hands` is set."""
    hands: int | None = None
    passing: Passing = "cycle"
    jack_of_diamonds: bool = False
    moon: Moon = "add"
    queen_breaks_hearts: bool = True
    points_on_first_trick: bool = False

    def __post_init__(self) -> None:
        _check_number("target", self.target, TARGETS)
        if self.hands is not None:
            _check_number("hands", self.hands, HAND_COUNTS)
        _check_choice("passing", self.passing, get_args(Passing))
        _check_choice("moon", self.moon, get_args(Moon))
        for name in ("jack_of_diamonds", "queen_breaks_hearts", "points_on_first_trick"):
            if not isinstance(value := getattr(self, name), bool):
                raise BadRulesError.of(name, value, "true or false")

    @staticmethod
    def from_json(told: object) -> Rules:
        """Read an object that names any of the rules. Those left out are standard."""
        if not isinstance(told, Mapping):
            raise BadRulesError(f"The rules are an object, and not {reprlib.repr(told)}.")
        for name in told:
            if name not in _NAMES:
                known = ", ".join(_NAMES)
                raise BadRulesError(f"{reprlib.repr(name)} is not a rule: they are {known}.")
        return Rules(**told)

    def to_json(self) -> RulesJson:
        return cast(RulesJson, {name: getattr(self, name) for name in _NAMES})

    @property
    def is_standard(self) -> bool:
        return self is STANDARD_RULES or self == STANDARD_RULES

    @property
    def has_negative_scores(self) -> bool:
        return self.jack_of_diamonds or self.moon != "add"

    def pass_direction(self, hand_no: int) -> PassDirection:
        if self.passing == "cycle":
            return PassDirection.of_hand(hand_no)
        return PassDirection(self.passing)

    def trick_points(self, trick: Trick | Cards) -> int:
        """What a trick, or its cards, give their taker, the Jack included."""
        if not isinstance(trick, Trick):
            trick = Trick(SOUTH, trick)
        if self.jack_of_diamonds and JACK_OF_DIAMONDS in trick.cards:
            return trick.points + JACK_POINTS
        return trick.points

    def hand_scores(
        self, penalties: BySeat[int], jack_taker: Seat | None, totals: BySeat[int], hand_no: int
    ) -> BySeat[int]:
        """Score a hand from the hearts and queen that each seat took, and the totals before it."""
        if jack_taker is not None and jack_taker not in SEATS:
            raise ValueError(not_a_seat(jack_taker))
        shooter = moon_shooter(penalties)
        if shooter is None:
            return self._with_jack(by_seat([*penalties]), jack_taker)
        added = self._with_jack(_moon(shooter, 0, ALL_POINTS), jack_taker)
        subtracted = self._with_jack(_moon(shooter, -ALL_POINTS, 0), jack_taker)
        if self.moon == "either":
            winner = self.winner(totals_after(totals, added), hand_no)
            return added if winner in (None, shooter) else subtracted
        return added if self.moon == "add" else subtracted

    def winner(self, totals: BySeat[int], hands_played: int) -> Seat | None:
        """Who has won, or None if there is another hand."""
        is_due = max(totals) >= self.target if self.hands is None else hands_played >= self.hands
        lowest = min(totals)
        return totals.index(lowest) if is_due and totals.count(lowest) == 1 else None

    def _with_jack(self, scores: BySeat[int], taker: Seat | None) -> BySeat[int]:
        if taker is None or not self.jack_of_diamonds:
            return scores
        return with_seat(scores, taker, scores[taker] + JACK_POINTS)


def moon_shooter(penalties: BySeat[int]) -> Seat | None:
    return penalties.index(ALL_POINTS) if ALL_POINTS in penalties else None


def totals_after(totals: BySeat[int], scores: BySeat[int]) -> BySeat[int]:
    return by_seat([totals[seat] + scores[seat] for seat in SEATS])


def _moon(shooter: Seat, own: int, others: int) -> BySeat[int]:
    return by_seat([own if seat == shooter else others for seat in SEATS])


def _check_number(name: str, value: object, allowed: range) -> None:
    if type(value) is not int or value not in allowed:
        raise BadRulesError.of(name, value, f"a whole number from {allowed[0]} to {allowed[-1]}")


def _check_choice(name: str, value: object, allowed: tuple[str, ...]) -> None:
    if not isinstance(value, str) or value not in allowed:
        raise BadRulesError.of(name, value, f"{', '.join(allowed[:-1])} or {allowed[-1]}")


_NAMES = tuple(field.name for field in fields(Rules))
STANDARD_RULES = Rules()
