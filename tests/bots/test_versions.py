"""A released bot never changes, since offline results are replayed against it."""

import json
from pathlib import Path

import pytest

from app.bots import BOTS_VERSION, Level, bot_for
from app.hearts import Match, View
from tests.support.logs import parse_log


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("version", range(1, BOTS_VERSION + 1))
def test_each_version_still_plays_its_recorded_matches(version, level):
    recorded = json.loads((Path(__file__).parent / "recorded" / f"{version}.json").read_text())
    for played in recorded[level]:
        match = Match.start(played["seed"])
        for seat, move in parse_log(played["log"]):
            assert bot_for(level, version)(View.of(match, seat)) == move
            match, _ = match.after(seat, move)
        assert match.winner is not None
