"""What the daily deal's routes take and give."""

import datetime

from pydantic import BaseModel, Field

from app.matches.roster import Status
from app.ranking.daily_board import DailyEntry, Tally
from app.ranking.pages import PageQuery
from app.web.parameters import Day


class DailyQuery(PageQuery):
    date: Day | None = Field(None, description="In the server's time zone. Today by default.")


class OwnScore(BaseModel):
    rank: int = Field(description="For someone who is not listed, the rank that they would have.")
    username: str | None
    score: int


class OwnTry(BaseModel):
    id: str = Field(description="Of its match.")
    status: Status
    hands: list[int] | None = Field(description="The score of each, once it has a score.")


class Daily(BaseModel):
    date: datetime.date
    today: datetime.date
    ends_at: datetime.datetime = Field(description="When today ends, and the next deal opens.")
    par: int | None = Field(
        description="The Expert's score in the same seat. Null until the caller has finished or "
        "the day is over, and for a day over a year ago that had no deal."
    )
    players: int = Field(description="All who finished.")
    entries: list[DailyEntry] = Field(description="The accounts among them, lowest score first.")
    total: int = Field(description="Of `entries`, on all pages.")
    spread: list[Tally] = Field(description="Each score that anyone made, lowest first.")
    me: OwnScore | None = Field(description="Null until the caller has a score on that day.")
    match: OwnTry | None = Field(description="The caller's try, if they have begun it.")
    streak: int = Field(
        description="The caller's days in a row with a score, up to that day or the one before."
    )
