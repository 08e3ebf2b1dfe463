"""Version 1 of the bots. It is released, so no choice that it makes may ever change."""

from importlib.resources import files

from app.bots.levels import Bot, Level
from app.bots.v1 import easy, normal
from app.bots.v1.expert import Expert
from app.bots.v1.expert.network import Network

WEIGHTS = files(__package__) / "expert" / "weights-1.bin"
EXPERT = Expert(Network.from_bytes(WEIGHTS.read_bytes()))
BOTS: dict[Level, Bot] = {
    Level.EASY: easy.choose,
    Level.NORMAL: normal.choose,
    Level.EXPERT: EXPERT,
}
