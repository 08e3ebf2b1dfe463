"""The database's tables of results, and of the leaderboards that follow from them."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    Table,
    Text,
    false,
)

from app.storage.schema import Moment, metadata

results = Table(
    "results",
    metadata,
    Column("match_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("user_id", Text, ForeignKey("users.id", ondelete="CASCADE"), nullable=False),
    Column("difficulty", Text, nullable=False),
    Column("offline", Boolean, nullable=False),
    Column("ranked", Boolean, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("has_left", Boolean, nullable=False),
    Column("total", Integer, nullable=False),
    Column("hands", Integer, nullable=False),
    Column("queens", Integer, nullable=False),
    Column("moons", Integer, nullable=False),
    Column("ranking_points", Integer, nullable=False),
    Column("finished_at", Moment, nullable=False),
    # By the clock of the device that played it offline, and so only ever shown.
    Column("played_at", Moment),
    # Since when it has been an account's, and so due in the operator's feed. Null for a guest's.
    Column("due_at", Moment),
    # Its place in that feed, once a reader has come to it.
    Column("position", BigInteger),
    # By the operator. It is then also not `ranked`.
    Column("voided", Boolean, nullable=False, server_default=false()),
    Index(None, "user_id", "finished_at"),
    Index(None, "finished_at"),
)

# Guests' results may wait for ever, and are in neither of these indexes.
_IS_PLACED = results.c.position.is_not(None)
IS_UNPLACED = results.c.due_at.is_not(None) & results.c.position.is_(None)
Index(None, results.c.position, unique=True, sqlite_where=_IS_PLACED, postgresql_where=_IS_PLACED)
Index(
    None,
    results.c.due_at,
    results.c.finished_at,
    sqlite_where=IS_UNPLACED,
    postgresql_where=IS_UNPLACED,
)

# These three follow from `results`. They are what makes a leaderboard quick at any size.
standings = Table(
    "standings",
    metadata,
    Column("user_id", Text, ForeignKey("users.id"), primary_key=True),
    Column("board", Text, primary_key=True),
    Column("points", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("offline_wins", Integer, nullable=False),
    Column("best", Integer, nullable=False),
    # The points negated, so that both orders run upwards through a plain index.
    Column("minus_points", Integer, nullable=False),
    Index(None, "board", "minus_points", "user_id"),
    Index(None, "board", "best", "user_id"),
    sqlite_with_rowid=False,
)

ties = Table(
    "ties",
    metadata,
    Column("board", Text, primary_key=True),
    Column("sort", Text, primary_key=True),
    Column("value", Integer, primary_key=True, autoincrement=False),
    Column("players", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# Changes to `ties` that have yet to be folded in: JSON rows of a sort, a value and a count.
tie_changes = Table(
    "tie_changes",
    metadata,
    Column("board", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("changes", Text, nullable=False),
    sqlite_with_rowid=False,
)

tries = Table(
    "tries",
    metadata,
    Column("user_id", Text, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("day", Text, primary_key=True),
    Column("match_id", Text, nullable=False, unique=True),
    # These two are set together. `hands` is JSON.
    Column("score", Integer),
    Column("hands", Text),
    # The score again, while its user may be shown on a board.
    Column("listed_score", Integer),
    Index(None, "day", "listed_score", "user_id"),
    sqlite_with_rowid=False,
)

rated_results = Table(
    "rated_results",
    metadata,
    Column("match_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("place", Integer, nullable=False),
    # A `Contest` as JSON: each opponent's skill at the time, and the lead over them.
    Column("rivals", Text, nullable=False),
    Column("may_rise", Boolean, nullable=False),
    # The rest follows from the user's rated results up to this one.
    Column("mean_before", Double, nullable=False),
    Column("mean", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("matches", Integer, nullable=False),
    ForeignKeyConstraint(
        ["match_id", "seat"],
        [results.c.match_id, results.c.seat],
        ondelete="CASCADE",
        onupdate="CASCADE",
    ),
    sqlite_with_rowid=False,
)

ratings = Table(
    "ratings",
    metadata,
    Column("user_id", Text, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("mean", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("matches", Integer, nullable=False),
    # Set only while it is on the board, and then counted in `ties`.
    Column("minus_rating", Integer),
    sqlite_with_rowid=False,
)

HAS_LISTED_RATING = ratings.c.minus_rating.is_not(None)
Index(
    None,
    ratings.c.minus_rating,
    ratings.c.user_id,
    sqlite_where=HAS_LISTED_RATING,
    postgresql_where=HAS_LISTED_RATING,
)
