"""The database's table of idempotency keys."""

from sqlalchemy import Column, ForeignKey, Integer, Table, Text

from app.storage.schema import Moment, metadata

request_keys = Table(
    "request_keys",
    metadata,
    Column("user_id", Text, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("request", Text, nullable=False),
    Column(
        "match_id", Text, ForeignKey("matches.id", ondelete="CASCADE"), nullable=False, index=True
    ),
    # Leaving a waiting table gives the seat up, and a repeat must still be answered.
    Column("seat", Integer, nullable=False),
    Column("created_at", Moment, nullable=False, index=True),
)
