"""What the routes of shared matches give."""

from pydantic import BaseModel, Field

from app.bots import Level
from app.coach.bodies import Review
from app.matches.kind import Kind
from app.matches.players import Player


class Share(BaseModel):
    token: str
    url: str = Field(description="For a browser. Add `?hand=&trick=` to open it at a moment.")


class SharedMatch(Review):
    """The review of the person who shared it."""

    kind: Kind
    difficulty: Level
    players: list[Player] = Field(
        description="By seat. Someone who is erased, unlisted or banned is shown as a guest."
    )
