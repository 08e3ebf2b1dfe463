"""The ways to name a contestant."""

import os
import re
import struct
from pathlib import Path

from app.bots import BOTS_VERSION, Level, UnknownBotsError, beginner, bot_for
from app.bots.arena.contestant import ArenaError, BotContestant, Contestant, StandardContestant
from app.bots.arena.ismcts import Ismcts
from app.bots.arena.program import Program
from app.bots.v1 import expert as first
from app.bots.v1.expert.features import POSITION_WORDS, WORD_BITS
from app.bots.v1.expert.network import Network
from app.bots.v2.expert import Expert
from app.bots.versions import FIRST_WITH_HOUSE_RULES
from app.hearts import Match


def contestant(name: str, patience: float = 60) -> Contestant:
    if level := re.fullmatch(rf"({'|'.join(Level)})(?::([0-9]{{1,6}}))?", name):
        return _level(name, Level(level[1]), int(level[2] or BOTS_VERSION))
    if name == "beginner":
        return BotContestant(name, beginner.choose)
    if search := re.fullmatch(r"ismcts(?::([1-9][0-9]{1,6}))?", name):
        return Ismcts(int(search[1] or 1000))
    if name.endswith(".bin") and (" " not in name or os.path.isfile(name)):  # noqa: PTH113
        return _expert_from(name, Path(name))
    return Program(name, patience)


def _level(name: str, level: Level, version: int) -> Contestant:
    kind = BotContestant if version >= FIRST_WITH_HOUSE_RULES else StandardContestant
    try:
        return kind(name, bot_for(level, version))
    except UnknownBotsError as error:
        raise ArenaError(str(error)) from None


def _expert_from(name: str, path: Path) -> Contestant:
    try:
        weights = path.read_bytes()
        network = Network.from_bytes(weights)
        entry = (
            StandardContestant(name, first.Expert(network))
            if len(network.trunk[0].weights) == POSITION_WORDS * WORD_BITS
            else BotContestant(name, Expert(weights))
        )
        entry.choose([(Match.start(""), 0)])
    except OSError as error:
        raise ArenaError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, IndexError, struct.error):
        raise ArenaError(f"{path} holds no weights for any version's features.") from None
    return entry
