"""The database's table of the days' deals."""

from sqlalchemy import Column, Integer, Table, Text

from app.storage.schema import metadata

deals = Table(
    "deals",
    metadata,
    Column("day", Text, primary_key=True),
    Column("seed", Text, nullable=False),
    # So that an upgrade in the middle of a day changes nobody's opponents.
    Column("bots", Integer, nullable=False),
    Column("par", Integer, nullable=False),
)
