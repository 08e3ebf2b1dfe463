import pytest

from app.bots import Level
from tests.benchmarks.small_runs import check_small_run

pytestmark = pytest.mark.slow


def test_rating(tmp_path, monkeypatch):
    """With the quickest players and careers. Whole matches of the Expert are most of a run."""
    monkeypatch.setattr("benchmarks.rating.PLAYERS", ("easy", "beginner+normal"))
    monkeypatch.setattr("benchmarks.rating.BOT_RATINGS", {2: {Level.EASY: 0}})
    monkeypatch.setattr("benchmarks.rating.MATCHES", 5)
    measures = ["edge of three Experts", "a point a hand weaker", "choice of level", "ten times"]
    check_small_run(tmp_path, ["rating"], measures)
