"""The database's tables of matches, online and offline alike."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, LargeBinary, Table, Text

from app.storage.schema import Moment, metadata

matches = Table(
    "matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("seed", Text, nullable=False),
    Column("difficulty", Text, nullable=False),
    Column("bots", Integer, nullable=False),
    # As JSON. Null for the standard rules.
    Column("rules", Text),
    Column("humans", Integer, nullable=False),
    # Only ever shown. The kind decides what a match allows.
    Column("practice", Boolean, nullable=False),
    Column("turn_seconds", Integer, nullable=False),
    Column("code", Text, unique=True),
    Column("status", Text, nullable=False),
    Column("rematch_id", Text),
    # Set only for a rematch: the match before it, and the animals of its seats.
    Column("previous_id", Text),
    Column("animals", Text),
    # Who may start a shared table besides its host: its maker, and then whoever did start it.
    Column("starter_id", Text),
    # Goes up at every change to the status or the seats, which tells other nodes to look again.
    Column("revision", Integer, nullable=False, default=0),
    Column("created_at", Moment, nullable=False),
    # Set only while it waits: when a quick match starts, or an invitation runs out.
    Column("due_at", Moment, index=True),
    # Set only for a match that was played offline.
    Column("ticket_id", Text),
    Column("ticket_index", Integer),
    # Set only for a daily deal, as YYYY-MM-DD.
    Column("day", Text),
    # Set once it has ended: all its moves, folded.
    Column("log", LargeBinary),
    # The last one of its moves, where that log is long.
    Column("checkpoint", LargeBinary),
    Index(None, "ticket_id", "ticket_index", unique=True),
)

seats = Table(
    "seats",
    metadata,
    Column("match_id", ForeignKey(matches.c.id, ondelete="CASCADE"), primary_key=True),
    # Once the seat has gone to another, a multiple of four is added, here and in `results`.
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("user_id", Text, ForeignKey("users.id", ondelete="SET NULL"), index=True),
    Column("seated_at", Moment, nullable=False),
    Column("has_left", Boolean, nullable=False, default=False),
    # Null for the seat's own.
    Column("animal", Text),
    # When their last socket closed, or else when they sat down. Null while one is open.
    Column("gone_at", Moment),
    # The moves that had been made when they sat down.
    Column("since_seq", Integer, nullable=False, server_default="0"),
    # A bit for each move of the log that they made at an earlier sitting. Null for none.
    Column("earlier_moves", LargeBinary),
    # With several nodes: where the seat's socket is, and how many it has opened.
    Column("node_id", Text),
    Column("openings", Integer, nullable=False, default=0),
    # As the hello of that socket gave them, with the page as a digest.
    Column("page", Text),
    Column("attempt", Double),
)

# A row for each match in play. Moves refer to it, so none can be added once the match has ended.
open_logs = Table(
    "open_logs",
    metadata,
    Column("match_id", ForeignKey(matches.c.id, ondelete="CASCADE"), primary_key=True),
    Column("opened_at", Moment, nullable=False, index=True),
    # How many times a seat has been taken. A move that was worked out before the last is refused.
    Column("handovers", Integer, nullable=False, server_default="0"),
    sqlite_with_rowid=False,
)

# A row for each commit, keyed by its first move's number, so that of two rivals only one gets in.
moves = Table(
    "moves",
    metadata,
    Column("match_id", ForeignKey(open_logs.c.match_id, ondelete="CASCADE"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("log", LargeBinary, nullable=False),
    # Null where bots made all the row's moves.
    Column("person_moved_at", Moment),
    # Set where one of the row's moves ends a hand.
    Column("checkpoint", LargeBinary),
    sqlite_with_rowid=False,
)

shares = Table(
    "shares",
    metadata,
    Column("match_id", ForeignKey(matches.c.id, ondelete="CASCADE"), primary_key=True),
    # The sharer's, as in `seats`.
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("token", Text, nullable=False, unique=True),
    sqlite_with_rowid=False,
)
