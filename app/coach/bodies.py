"""What the coach's routes give."""

from pydantic import BaseModel, Field

from app.coach.reasons import Reason
from app.hearts import PassDirection, Seat


class Hint(BaseModel):
    seq: int = Field(description="The moment of the match that the hint is for.")
    cards: list[str] = Field(description="Three for a pass, and one for a play.")
    reason: Reason


class Mark(BaseModel):
    trick: int = Field(description="From 1, with 0 for the pass.")
    played: list[str]
    better: list[str] = Field(description="The Expert's choice, from the same view.")
    reason: Reason
    margin: int = Field(description="How strongly the Expert prefers it. 100 is a mild preference.")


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
    marks: list[Mark] = Field(description="The caller's moves that the Expert liked least.")


class Review(BaseModel):
    seed: str
    seat: Seat
    hands: list[ReviewedHand]
