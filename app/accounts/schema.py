"""The database's table of recent changes to accounts."""

from sqlalchemy import Column, ForeignKey, Table, Text

from app.storage.schema import Moment, metadata

account_changes = Table(
    "account_changes",
    metadata,
    Column("key", Text, primary_key=True),
    # Null for an erasure, which outlives its account.
    Column("user_id", Text, ForeignKey("users.id", ondelete="CASCADE"), index=True),
    Column("value", Text, nullable=False),
    Column("created_at", Moment, nullable=False, index=True),
)
