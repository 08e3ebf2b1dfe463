"""The bots' fixed ratings, by version, as `python -m benchmarks rating anchors` measures them."""

from typing import NamedTuple

from app.bots import Level

ORIGIN = 1500
"""Normal's rating, from which the others are measured."""

BOT_RATINGS = {
    1: {Level.EASY: 470, Level.NORMAL: ORIGIN, Level.EXPERT: 1910},
    2: {Level.EASY: 470, Level.NORMAL: ORIGIN, Level.EXPERT: 1930},
}


class Edge(NamedTuple):
    """How much worse each does against three Experts than against three Normals, in rating.

    It is less than the Expert's own lead, much of which comes of exploiting Normal.
    """

    beginner: int
    normal: int


EXPERTS_EDGE = {1: Edge(110, 200), 2: Edge(130, 205)}
