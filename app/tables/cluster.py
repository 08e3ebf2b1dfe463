"""What a node has when there are others."""

from typing import NamedTuple

from app.tables.news import News
from app.tables.presence import Presence


class Cluster(NamedTuple):
    news: News
    presence: Presence
