"""What the coach's routes give."""

from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, Field

from app.coach.reasons import Reason
from app.hearts import PassDirection, Seat
from app.matches.house_rules import MatchRules

ForMatch = Annotated[
    bool, Field(description="The hand could end the match, so the Expert plays for the win.")
]


class Hint(BaseModel):
    seq: int = Field(description="The moment of the match that the hint is for.")
    cards: list[str] = Field(description="Three for a pass, and one for a play.")
    reason: Reason
    costs: dict[str, float] = Field(
        description="For each legal card, the points by which it is worse than the Expert's choice."
    )
    for_match: ForMatch


class Mark(BaseModel):
    trick: int = Field(description="From 1, with 0 for the pass.")
    played: list[str]
    better: list[str] = Field(description="The Expert's choice, from the same view.")
    reason: Reason = Field(description="True of `better`, and false of `played`.")
    margin: int = Field(description="How strongly the Expert prefers it. 100 is a mild preference.")
    cost: float = Field(description="The points by which `played` is worse than `better`.")
    for_match: ForMatch


class PlayedTrick(BaseModel):
    leader: Seat
    cards: list[str]


class ReviewedHand(BaseModel):
    hand_no: int
    pass_direction: PassDirection
    dealt: list[list[str]]
    passed: list[list[str]]
    tricks: list[PlayedTrick]
    scores: list[int]
    totals: list[int] = Field(description="By seat, after this hand.")
    points_lost: float = Field(description="The cost of all the caller's moves in this hand.")
    marks: list[Mark] = Field(description="Those that cost at least a point, dearest first.")


class Review(BaseModel):
    seed: str
    seat: Seat
    rules: MatchRules
    points_lost: float = Field(description="The cost of all the caller's moves.")
    hands: list[ReviewedHand]


class PricedMatch(BaseModel):
    match_id: str
    finished_at: datetime
    hands: int = Field(description="Those in which the caller made at least half of their moves.")
    points_lost: float = Field(description="The cost of the caller's moves in those hands.")


class Progress(BaseModel):
    matches: list[PricedMatch] = Field(description="Oldest first.")
    pending: int = Field(description="Matches that are not priced yet. Ask again while over 0.")
