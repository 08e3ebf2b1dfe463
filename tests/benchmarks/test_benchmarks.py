import pytest

from tests.benchmarks.small_runs import IN_A_CLUSTER, ON_SQLITE, check_small_run

pytestmark = pytest.mark.slow


def test_every_load_part_is_tried():
    from benchmarks.__main__ import LOAD_PARTS  # Slow to import, so not while collecting.

    assert ON_SQLITE.keys() | IN_A_CLUSTER.keys() == LOAD_PARTS.keys()


def test_load_on_sqlite(tmp_path):
    check_small_run(tmp_path, ["load", *ON_SQLITE], ON_SQLITE.values())


def test_strength(tmp_path):
    parts = ["levels", "recipes", "ideas"]
    check_small_run(tmp_path, ["strength", *parts], ["over the plain recipe", "blind to totals"])
