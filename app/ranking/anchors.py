"""The bots' fixed ratings, by version, as `python -m benchmarks rating anchors` measures them."""

from app.bots import Level

ORIGIN = 1500
"""Normal's rating, from which the others are measured."""

BOT_RATINGS = {
    1: {Level.EASY: 540, Level.NORMAL: ORIGIN, Level.EXPERT: 1880},
    2: {Level.EASY: 540, Level.NORMAL: ORIGIN, Level.EXPERT: 1900},
}

EXPERTS_EDGE = {1: 180, 2: 180}
"""How much worse a player up to Normal's strength does against Experts than against Normals.

It is less than the gap in rating, much of which the Expert earns by exploiting Normal.
"""
