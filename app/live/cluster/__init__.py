"""What a node has when there are others."""

from collections.abc import Container
from typing import NamedTuple

from app.hearts import Seat
from app.live.cluster.news import News
from app.live.cluster.presence import Presence
from app.matches.roster import Roster


class Cluster(NamedTuple):
    news: News
    presence: Presence


def is_connected(
    seat: Seat, roster: Roster, here: Container[Seat], cluster: Cluster | None
) -> bool:
    return seat in here or bool(cluster and cluster.presence.is_elsewhere(roster.sitters[seat]))
