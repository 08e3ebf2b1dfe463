"""The figures at `/metrics`. They count for one process, so run one process a node."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

TABLES = Gauge("hearts_tables", "Tables in memory")
SOCKETS = Gauge("hearts_sockets", "Open WebSockets")
ANSWER_SECONDS = Histogram(
    "hearts_answer_seconds", "From a move's arrival to its answer", buckets=_SECONDS
)
COMMIT_ROWS = Histogram(
    "hearts_commit_batch_rows", "Moves in one commit", buckets=(1, 2, 5, 10, 25, 50, 100, 250, 500)
)
SYNC_RESULTS = Counter("hearts_sync_results", "Uploaded offline results", ["status", "code"])
REQUESTS = Counter("hearts_http_requests", "Answered requests", ["route", "status"])
STORAGE_FAULTS = Counter("hearts_storage_faults", "Moves and requests that storage failed")
LANE_WAITING = Gauge("hearts_lane_waiting", "Work that waits for its turn", ["lane"])
LANE_REFUSALS = Counter("hearts_lane_refusals", "Work refused because its lane was full", ["lane"])
LOAD = Gauge("hearts_load", "The event loop's work, where 1 is what a node should be planned for")
LOOP_LAG_SECONDS = Histogram(
    "hearts_loop_lag_seconds", "How late the event loop comes to a timer", buckets=_SECONDS
)
