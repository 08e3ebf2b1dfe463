"""The four seats, and the way that cards are passed between them."""

import reprlib
from enum import StrEnum
from typing import TypeVar

T = TypeVar("T")

Seat = int
BySeat = tuple[T, T, T, T]

SOUTH, WEST, NORTH, EAST = SEATS = (0, 1, 2, 3)
NO_POINTS: BySeat[int] = (0, 0, 0, 0)


def not_a_seat(value: object) -> str:
    return f"{reprlib.repr(value)} is not a seat: the seats are 0, 1, 2 and 3."


def with_seat(values: BySeat[T], seat: Seat, value: T) -> BySeat[T]:
    """`values`, with one seat's replaced."""
    south, west, north, east = values
    return (
        value if seat == SOUTH else south,
        value if seat == WEST else west,
        value if seat == NORTH else north,
        value if seat == EAST else east,
    )


def by_seat(values: list[T]) -> BySeat[T]:
    south, west, north, east = values
    return south, west, north, east


class PassDirection(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    ACROSS = "across"
    NONE = "none"

    @staticmethod
    def of_hand(hand_no: int) -> "PassDirection":
        return _CYCLE[(hand_no - 1) % len(_CYCLE)]

    def receiver(self, giver: Seat) -> Seat:
        return (giver + _STEPS[self]) % 4

    def giver(self, receiver: Seat) -> Seat:
        return (receiver - _STEPS[self]) % 4


_CYCLE = tuple(PassDirection)
_STEPS = dict(zip(_CYCLE, (1, 3, 2, 0), strict=True))
