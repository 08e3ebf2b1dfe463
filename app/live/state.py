"""The `state` frame: all that one seat is ever sent about a match."""

from app.hearts import Event, Match, Seat, events, view_json
from app.live import frames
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
