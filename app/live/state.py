"""The `state` frame: all that one seat is ever sent about a match."""

from app.base.calendar import now
from app.hearts import SEATS, Event, Match, Seat, events, view_json
from app.live import frames
from app.live.clock import TurnClock
from app.matches.finish import outcome_of
from app.matches.players import Player
from app.matches.roster import Roster, Status


def state_for(
    seat: Seat, roster: Roster, match: Match, happened: list[Event], players: list[Player | None]
) -> frames.State:
    told: list[frames.ToldEvent] = []
    for event in happened:
        if isinstance(event, events.Played):
            told.append(frames.Played(event.seat, event.card.text))
        elif isinstance(event, events.TrickWon):
            told.append(frames.TrickWon(event.seat, event.points))
        elif isinstance(event, events.Passed):
            told.append(frames.Passed(event.seat))
        elif isinstance(event, events.HandScored):
            told.append(frames.HandScored(event.hand_no, list(event.scores), event.moon))
        else:
            points = outcome_of(roster, match, seat).ranking_points
            told.append(frames.MatchOver(event.winner, points))
    view = None if roster.status is Status.WAITING else view_json(match, seat)
    return frames.State(match.seq, told, view, players)


def table_state(roster: Roster, clock: TurnClock) -> frames.TableState:
    due_at = None if roster.kind.terms.is_by_invitation else roster.due_at
    return frames.TableState(
        status=roster.status,
        host=roster.host,
        clock=[clock.seconds_left(seat) for seat in SEATS],
        starts_in=max(0, round((due_at - now()).total_seconds(), 2)) if due_at else None,
        rematch=roster.rematch_id,
    )
