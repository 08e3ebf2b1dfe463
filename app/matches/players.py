"""How the four seats are shown to everyone at the table."""

from collections.abc import Collection
from typing import NotRequired

from typing_extensions import TypedDict

from app.hearts import SEATS, Seat
from app.matches.animals import Animal, animals_of
from app.matches.roster import Roster

BOT_NAMES = ("South", "West", "North", "East")
GUEST_NAME = "Guest"


class Player(TypedDict):
    """`away` says that the person's time ran out on their last turn.

    Only shared tables have `animal`. The four differ, and a person keeps theirs in a rematch.
    """

    name: str
    bot: bool
    connected: bool
    guest: bool
    away: bool
    animal: NotRequired[Animal]


def players_of(
    roster: Roster, connected: Collection[Seat], away: Collection[Seat] = ()
) -> list[Player | None]:
    def player(seat: Seat) -> Player:
        sitter = roster.sitters[seat]
        if not sitter or seat not in roster.people:
            return Player(name=BOT_NAMES[seat], bot=True, connected=True, guest=False, away=False)
        name = None if sitter.is_hidden and _may_have_strangers(roster) else sitter.username
        return Player(
            name=name or GUEST_NAME,
            bot=False,
            connected=seat in connected,
            guest=name is None,
            away=seat in away,
        )

    open_seats = roster.open_seats
    players = [None if seat in open_seats else player(seat) for seat in SEATS]
    if roster.kind.terms.is_shared:
        for each, animal in zip(players, animals_of(roster), strict=True):
            if each:
                each["animal"] = animal
    return players


def _may_have_strangers(roster: Roster) -> bool:
    """A rematch has a code, but may follow a quick match, with the same people."""
    terms = roster.kind.terms
    return terms.is_shared and (not terms.is_by_invitation or roster.previous_id is not None)
