"""A file of its own, so that it can run beside the other benchmarks."""

from tests.benchmarks.small_runs import IN_A_CLUSTER, check_small_run, forked_nodes
from tests.support.services import Redis


def test_load_in_a_cluster(tmp_path, postgres):
    redis = Redis()
    try:
        urls = ["--database-url", postgres.new_database(), "--redis-url", redis.url]
        with forked_nodes():
            check_small_run(tmp_path, ["load", *IN_A_CLUSTER, *urls], IN_A_CLUSTER.values())
    finally:
        redis.stop()
