"""The face that each seat of a shared table has.

A seat has one of its own, which only a person who brings theirs from the match before replaces.
"""

import zlib
from enum import StrEnum

from app.hearts import SEATS, Seat
from app.matches.roster import Roster, Sitter


class Animal(StrEnum):
    ELEPHANT = "elephant"
    TIGER = "tiger"
    RABBIT = "rabbit"
    PEACOCK = "peacock"
    DEER = "deer"
    DOLPHIN = "dolphin"
    BEAR = "bear"
    PARROT = "parrot"


def animals_of(roster: Roster) -> list[Animal]:
    """By seat, the open ones too."""
    return [
        Animal(sitter.animal) if sitter and sitter.animal else own
        for sitter, own in zip(roster.sitters, _seats_own(roster), strict=True)
    ]


def animal_of(roster: Roster, sitter: Sitter) -> Animal:
    return Animal(sitter.animal or _seats_own(roster)[sitter.seat])


def animal_at(roster: Roster, seat: Seat, brought: Animal | None) -> Animal:
    """For a person who sits down. Two who shared a seat in turn may bring the same."""
    worn, own = animals_of(roster), _seats_own(roster)
    is_taken = any(brought in (worn[other], own[other]) for other in SEATS if other != seat)
    return brought if brought and not is_taken else worn[seat]


def spare_animals(roster: Roster) -> str:
    """For the seats of its rematch, so that each person's own is free whenever they come."""
    worn = animals_of(roster)
    return " ".join(animal for animal in Animal if animal not in worn)


def _seats_own(roster: Roster) -> list[Animal]:
    if roster.animals:
        return [*map(Animal, roster.animals.split())]
    # A change to this draw, or to the list, would change the faces of stored matches.
    left, number, drawn = [*Animal], zlib.crc32(roster.id.encode()), []
    for _ in SEATS:
        number, place = divmod(number, len(left))
        drawn.append(left.pop(place))
    return drawn
