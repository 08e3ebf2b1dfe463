"""Every table. Only the migrations create them, and a test holds the two equal."""

import re
import secrets
import time
from datetime import UTC, datetime, timedelta

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

_EPOCH = datetime.fromtimestamp(0, UTC)
_MICROSECOND = timedelta(microseconds=1)
_ID = re.compile("[0-9a-f]{32}")


class Moment(TypeDecorator[datetime]):
    """Microseconds since 1970, because SQLite would drop a timestamp's zone."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else (value - _EPOCH) // _MICROSECOND

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else _EPOCH + value * _MICROSECOND


def new_id() -> str:
    """Starts with the time, so that the rows being written lie together on the disk."""
    return f"{time.time_ns() // 1000:014x}{secrets.token_hex(9)}"


def is_id(text: object) -> bool:
    return isinstance(text, str) and _ID.fullmatch(text) is not None


metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

nodes = Table(
    "nodes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("beats", BigInteger, nullable=False),
)

users = Table(
    "users",
    metadata,
    Column("id", Text, primary_key=True),
    Column("username", Text),
    Column("name_key", Text, unique=True),
    Column("password_hash", Text),
    Column("recovery_hash", Text),
    Column("listed", Boolean, nullable=False, default=True),
    Column("created_at", Moment, nullable=False),
    # A guest's row stays after it joins an account, so that a repeated sign-in can succeed.
    Column("joined_id", Text, index=True),
    Column("joined_at", Moment),
)

sessions = Table(
    "sessions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("user_id", ForeignKey(users.c.id, ondelete="CASCADE"), nullable=False, index=True),
    Column("token_hash", Text, nullable=False, unique=True),
    Column("address_hash", Text, nullable=False),
    Column("used_at", Moment, nullable=False),
)

matches = Table(
    "matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seed", Text, nullable=False),
    Column("difficulty", Text, nullable=False),
    Column("bots", Integer, nullable=False),
    Column("humans", Integer, nullable=False),
    Column("practice", Boolean, nullable=False),
    Column("quick", Boolean, nullable=False),
    Column("turn_seconds", Integer, nullable=False),
    Column("code", Text, unique=True),
    Column("status", Text, nullable=False),
    Column("rematch_id", Text),
    # Goes up at every change to the status or the seats, which tells other nodes to look again.
    Column("revision", Integer, nullable=False, default=0),
    Column("created_at", Moment, nullable=False),
    # Set only while it waits: when a quick match starts, or an invitation runs out.
    Column("due_at", Moment, index=True),
)

seats = Table(
    "seats",
    metadata,
    Column("match_id", ForeignKey(matches.c.id, ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("user_id", ForeignKey(users.c.id, ondelete="SET NULL"), index=True),
    Column("seated_at", Moment, nullable=False),
    Column("has_left", Boolean, nullable=False, default=False),
    # With several nodes: where the seat's socket is, and how many it has opened.
    Column("node_id", Text),
    Column("openings", Integer, nullable=False, default=0),
)

moves = Table(
    "moves",
    metadata,
    Column("match_id", ForeignKey(matches.c.id, ondelete="CASCADE"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("plays", Text, nullable=False),
    sqlite_with_rowid=False,
)

tickets = Table(
    "tickets",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner_id", ForeignKey(users.c.id, ondelete="SET NULL"), index=True),
    Column("seed", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
)

offline_matches = Table(
    "offline_matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("ticket_id", ForeignKey(tickets.c.id, ondelete="CASCADE"), nullable=False),
    Column("ticket_index", Integer, nullable=False),
    Column("plays", Text, nullable=False),
    Index(None, "ticket_id", "ticket_index", unique=True),
)

results = Table(
    "results",
    metadata,
    # The id of an online match or of an offline one.
    Column("match_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("user_id", ForeignKey(users.c.id, ondelete="CASCADE"), nullable=False),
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
    Index(None, "user_id", "finished_at"),
)

# These two follow from `results`. They are what makes a leaderboard quick at any size.
standings = Table(
    "standings",
    metadata,
    Column("user_id", ForeignKey(users.c.id), primary_key=True),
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
