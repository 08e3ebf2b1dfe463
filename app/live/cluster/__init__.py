"""What a node has when there are others."""

from typing import NamedTuple

from app.live.cluster.news import News
from app.live.cluster.presence import Presence


class Cluster(NamedTuple):
    news: News
    presence: Presence
