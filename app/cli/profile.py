"""What `hearts player` shows."""

from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from app.auth.sessions import Caller
from app.auth.users import Account
from app.cli.installation import opened
from app.cli.players import account_named
from app.matches.roster import Roster, read_rosters
from app.ranking.leaderboard import BoardQuery, Leaderboard, read_leaderboard
from app.ranking.rating_record import Rating, read_rating
from app.ranking.record import Finished, read_history

RECENT_RESULTS = 20
RESULT_HEADINGS = ("match", "finished", "kind", "level", "source", "outcome", "total", "points")


class Profile(NamedTuple):
    facts: dict[str, str]
    results: list[tuple[object, ...]]


async def read_profile(username: str) -> Profile:
    async with opened() as (database, settings), database.snapshot() as connection:
        account, zone = await account_named(connection, username), settings.timezone
        caller = Caller(account.id, account.username, session_id="")
        board = await read_leaderboard(connection, BoardQuery(limit=1), caller, zone)
        rating = await read_rating(connection, account.id)
        history = await read_history(connection, account.id, None, RECENT_RESULTS, 0)
        rosters = await read_rosters(connection, [each.match_id for each in history.results])
    facts = {
        "Name": account.username,
        "Id": account.id,
        "Signs in": f"as the portal's {account.portal_id}" if account.portal_id else "by password",
        "Created": f"{_minute(account.created_at, zone)} ({zone.key})",
        "Status": _status(account, zone),
        "Standing": _standing(board),
        "Rating": _rating(rating),
        "Results": f"{history.total:,}",
    }
    by_id = {roster.id: roster for roster in rosters}
    return Profile(facts, [_row(each, by_id.get(each.match_id), zone) for each in history.results])


def _status(account: Account, zone: ZoneInfo) -> str:
    if not account.banned_at:
        return "listed" if account.listed else "unlisted"
    ban = f"banned since {_minute(account.banned_at, zone)}"
    return ban if account.listed else f"{ban}, and unlisted"


def _standing(board: Leaderboard) -> str:
    if not (own := board.me):
        return "not on the leaderboard"
    wins = f"wins {own.wins:,} ({own.offline_wins:,} offline)"
    return f"rank {own.rank:,} of {board.total:,}, points {own.points:,}, {wins}"


def _rating(rating: Rating) -> str:
    shown = f"{rating.rating}, rated matches {rating.matches:,}"
    return f"{shown} (provisional)" if rating.provisional else shown


def _row(result: Finished, roster: Roster | None, zone: ZoneInfo) -> tuple[object, ...]:
    return (
        result.match_id,
        _minute(result.finished_at, zone),
        roster.kind if roster else "",
        result.difficulty,
        result.source,
        "won" if result.won else "left" if result.left else "lost",
        result.total,
        "void" if result.voided else result.ranking_points,
    )


def _minute(moment: datetime, zone: ZoneInfo) -> str:
    return f"{moment.astimezone(zone):%Y-%m-%d %H:%M}"
