"""The database's table of nodes."""

from sqlalchemy import BigInteger, Column, Table, Text

from app.storage.schema import metadata

nodes = Table(
    "nodes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("beats", BigInteger, nullable=False),
)
