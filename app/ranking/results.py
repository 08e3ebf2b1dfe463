"""What a match came to for one seat."""

from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.bots import Level
from app.calendar import now
from app.hearts import Match, Seat
from app.ranking import standings
from app.storage.schema import results

WIN_POINTS = {Level.EASY: 10, Level.NORMAL: 30, Level.EXPERT: 100}


class Outcome(NamedTuple):
    seat: Seat
    difficulty: Level
    ranked: bool
    won: bool
    has_left: bool
    total: int
    hands: int
    queens: int
    moons: int

    @staticmethod
    def of(match: Match, seat: Seat, difficulty: Level, ranked: bool) -> "Outcome":
        """A match that is not over counts as left, and so as lost."""
        return Outcome(
            seat,
            difficulty,
            ranked,
            won=match.winner == seat,
            has_left=match.winner is None,
            total=match.totals[seat],
            hands=len(match.scored),
            queens=sum(hand.queen_taker == seat for hand in match.scored),
            moons=sum(hand.moon == seat for hand in match.scored),
        )

    @property
    def ranking_points(self) -> int:
        return WIN_POINTS[self.difficulty] if self.ranked and self.won else 0


async def record(
    connection: AsyncConnection,
    match_id: str,
    user_id: str,
    outcome: Outcome,
    zone: ZoneInfo,
    *,
    offline: bool = False,
) -> None:
    """Hold `standings.LEDGER`. The table's key lets each seat of a match in only once."""
    row = {
        "match_id": match_id,
        "user_id": user_id,
        "offline": offline,
        "ranking_points": outcome.ranking_points,
        "finished_at": now(),
    }
    await connection.execute(insert(results), row | outcome._asdict())
    if outcome.ranking_points:
        await standings.recount(connection, user_id, zone)
