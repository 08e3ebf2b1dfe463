"""The database's table of tickets."""

from sqlalchemy import Column, ForeignKey, Table, Text

from app.storage.schema import Moment, metadata

tickets = Table(
    "tickets",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner_id", Text, ForeignKey("users.id", ondelete="SET NULL"), index=True),
    Column("seed", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
)
