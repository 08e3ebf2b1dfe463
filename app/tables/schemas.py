"""What the match routes take and give."""

from collections.abc import Collection
from datetime import datetime

from pydantic import BaseModel, Field

from app.bots import Level
from app.hearts import Seat, seed_hash
from app.tables.players import Player, players_of
from app.tables.roster import Roster, Status


class NewMatch(BaseModel):
    difficulty: Level
    humans: int = Field(1, ge=1, le=4, strict=True, description="It starts once so many sit.")
    practice: bool = Field(False, strict=True, description="Gives hints, and is never ranked.")
    turn_seconds: int = Field(
        45, ge=1, le=600, strict=True, description="For each decision, where several people play."
    )


class Invitation(BaseModel):
    code: str = Field(description="Case, spaces, U+200B and Khmer digits do not matter.")


class MatchInfo(BaseModel):
    id: str
    difficulty: Level
    ranked: bool
    status: Status
    seat: Seat = Field(description="The caller's.")
    code: str | None = Field(description="What others join with.")
    players: list[Player | None] = Field(description="By seat, with null for one still open.")
    seed_hash: str = Field(description="The SHA-256 of the seed's text.")
    seed: str | None = Field(description="Null until the match is over.")
    ranking_points: int | None = Field(description="The caller's. Null until the match is over.")
    humans: int
    practice: bool
    quick: bool
    hints: bool
    turn_seconds: int
    created_at: datetime

    @staticmethod
    def of(roster: Roster, seat: Seat, connected: Collection[Seat]) -> "MatchInfo":
        is_over, sitter = roster.status is Status.OVER, roster.sitters[seat]
        return MatchInfo(
            id=roster.id,
            difficulty=roster.difficulty,
            ranked=roster.ranked,
            status=roster.status,
            seat=seat,
            code=roster.code,
            players=players_of(roster, connected),
            seed_hash=seed_hash(roster.seed),
            seed=roster.seed if is_over else None,
            ranking_points=(sitter.ranking_points or 0) if is_over and sitter else None,
            humans=roster.humans,
            practice=roster.practice,
            quick=roster.quick,
            hints=roster.gives_hints,
            turn_seconds=roster.turn_seconds,
            created_at=roster.created_at,
        )


class Matches(BaseModel):
    matches: list[MatchInfo]
