"""Version 2 of the bots, which knows the house rules. Once released, no choice may ever change."""

from importlib.resources import files

from app.bots.levels import Bot, Level
from app.bots.v2 import simple
from app.bots.v2.expert import Expert

WEIGHTS = files(__package__) / "expert" / "weights-2.bin"
EXPERT = Expert(WEIGHTS.read_bytes())
BOTS: dict[Level, Bot] = {
    Level.EASY: simple.easy,
    Level.NORMAL: simple.normal,
    Level.EXPERT: EXPERT,
}
