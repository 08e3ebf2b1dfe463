"""The ways to name a contestant."""

import os
import re
import struct
from pathlib import Path

from app.bots import Level, beginner, bot_for
from app.bots.arena.contestant import ArenaError, BotContestant, Contestant
from app.bots.arena.ismcts import Ismcts
from app.bots.arena.program import Program
from app.bots.v1.expert import Expert
from app.bots.v1.expert.network import Network
from app.hearts import Match, View


def contestant(name: str, patience: float = 60) -> Contestant:
    if name in list(Level):
        return BotContestant(name, bot_for(Level(name)))
    if name == "beginner":
        return BotContestant(name, beginner.choose)
    if search := re.fullmatch(r"ismcts(?::([1-9][0-9]{1,6}))?", name):
        return Ismcts(int(search[1] or 1000))
    if name.endswith(".bin") and (" " not in name or os.path.isfile(name)):  # noqa: PTH113
        return BotContestant(name, _expert_from(Path(name)))
    return Program(name, patience)


def _expert_from(path: Path) -> Expert:
    try:
        expert = Expert(Network.from_bytes(path.read_bytes()))
        expert(View.of(Match.start(""), 0))
    except OSError as error:
        raise ArenaError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, IndexError, struct.error):
        raise ArenaError(f"{path} holds no weights for this version's features.") from None
    return expert
