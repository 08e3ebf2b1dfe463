"""The `state` message: all that one seat is ever sent about a match."""

from app.calendar import now
from app.hearts import SEATS, Event, Match, Seat, view_json
from app.hearts.events import MatchOver
from app.ranking.results import Outcome
from app.tables.clock import TurnClock
from app.tables.roster import Roster, Status


def state_for(
    seat: Seat, roster: Roster, match: Match, events: list[Event], players: object
) -> dict[str, object]:
    told = [event.to_json() for event in events]
    if events and isinstance(events[-1], MatchOver):
        outcome = Outcome.of(match, seat, roster.difficulty, roster.ranked)
        told[-1]["ranking_points"] = outcome.ranking_points
    view = None if roster.status is Status.WAITING else view_json(match, seat)
    return {"type": "state", "seq": match.seq, "events": told, "view": view, "players": players}


def table_json(roster: Roster, clock: TurnClock) -> dict[str, object]:
    """What a state adds where several people play. Times are seconds from now."""
    due_at = roster.due_at if roster.quick else None
    return {
        "status": roster.status,
        "host": roster.host,
        "clock": [clock.seconds_left(seat) for seat in SEATS],
        "starts_in": due_at and max(0, round((due_at - now()).total_seconds(), 2)),
        "rematch": roster.rematch_id,
    }
