"""What the match routes take and give."""

from collections.abc import Collection
from datetime import date, datetime, timedelta

from pydantic import BaseModel, Field

from app.bots import Level
from app.hearts import Seat, seed_hash
from app.matches.house_rules import ChosenRules, MatchRules
from app.matches.kind import Kind
from app.matches.players import Player, players_of
from app.matches.roster import Roster, Status
from app.matches.seating import USUAL_TURN_SECONDS, Setup


class NewMatch(BaseModel):
    difficulty: Level
    humans: int = Field(1, ge=1, le=4, strict=True, description="It starts once so many sit.")
    practice: bool = Field(False, strict=True, description="Gives hints, and is never ranked.")
    turn_seconds: int = Field(
        USUAL_TURN_SECONDS,
        ge=1,
        le=600,
        strict=True,
        description="For each decision, where several people play.",
    )
    rules: ChosenRules = Field(
        default_factory=ChosenRules, description="With any but the standard, it is not ranked."
    )

    def setup(self) -> Setup:
        rules = self.rules.rules()
        alone = Kind.RANKED if rules.is_standard and not self.practice else Kind.PRACTICE
        kind = Kind.FRIENDS if self.humans > 1 else alone
        practice = self.practice or kind is Kind.PRACTICE
        return Setup(kind, self.difficulty, self.humans, practice, self.turn_seconds, rules=rules)

    def fingerprint(self) -> str:
        """The same for bodies that ask for the same match, whichever defaults they spell out."""
        is_standard = self.rules.rules().is_standard
        return self.model_dump_json(
            exclude_defaults=True, exclude={"rules"} if is_standard else None
        )


class Seating(BaseModel):
    take_seat: bool = Field(
        False,
        strict=True,
        description="At a table that has started: take the seat that the caller had, else that of "
        "a person who is not connected and has never moved, else a bot's.",
    )
    considerate: bool = Field(
        False,
        strict=True,
        description="With `take_seat`: a bot's seat goes before the host's, and before that of "
        "someone who has just sat down and has yet to connect.",
    )


class Invitation(Seating):
    code: str = Field(description="Case, spaces, U+200B and Khmer digits do not matter.")


class MatchInfo(BaseModel):
    id: str
    kind: Kind
    difficulty: Level
    ranked: bool
    rated: bool = Field(description="Matches of its kind and level change ratings.")
    daily: date | None = Field(description="The day whose deal it is, if it is one.")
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
    rules: MatchRules
    created_at: datetime
    expires_at: datetime | None = Field(
        description="When it ends by itself, unless a person moves or its waiting table starts."
    )

    @staticmethod
    def of(
        roster: Roster, seat: Seat, connected: Collection[Seat], idle_time: timedelta
    ) -> "MatchInfo":
        is_over, sitter = roster.status is Status.OVER, roster.sitters[seat]
        terms = roster.kind.terms
        invitation_ends_at = roster.due_at if terms.is_by_invitation else None
        return MatchInfo(
            id=roster.id,
            kind=roster.kind,
            difficulty=roster.difficulty,
            ranked=terms.earns_points,
            rated=roster.is_rated,
            daily=date.fromisoformat(roster.day) if roster.day else None,
            status=roster.status,
            seat=seat,
            code=roster.code,
            players=players_of(roster, connected),
            seed_hash=seed_hash(roster.seed),
            seed=roster.seed if is_over else None,
            ranking_points=(sitter.ranking_points or 0) if is_over and sitter else None,
            humans=roster.humans,
            practice=roster.practice,
            quick=roster.kind is Kind.QUICK,
            hints=roster.gives_hints,
            turn_seconds=roster.turn_seconds,
            rules=MatchRules.of(roster.rules),
            created_at=roster.created_at,
            expires_at=roster.idle_since + idle_time if roster.idle_since else invitation_ends_at,
        )


class Matches(BaseModel):
    matches: list[MatchInfo]
