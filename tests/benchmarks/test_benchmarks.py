import runpy

import pytest

from tests.benchmarks.small_runs import IN_A_CLUSTER, ON_SQLITE, check_small_run, forked_nodes

pytestmark = pytest.mark.slow


def test_every_load_part_is_tried():
    parts = runpy.run_module("benchmarks")["LOAD_PARTS"]
    assert ON_SQLITE.keys() | IN_A_CLUSTER.keys() == parts.keys()


def test_load_on_sqlite(tmp_path):
    parts = {part: measure for part, measure in ON_SQLITE.items() if part != "results"}
    with forked_nodes():
        check_small_run(tmp_path, ["load", *parts], parts.values())


def test_load_on_a_node_that_the_benchmark_starts_itself(tmp_path):
    check_small_run(tmp_path, ["load", "results"], [ON_SQLITE["results"]])


def test_strength(tmp_path):
    parts = ["levels", "recipes", "ideas"]
    check_small_run(tmp_path, ["strength", *parts], ["over the plain recipe", "blind to totals"])
