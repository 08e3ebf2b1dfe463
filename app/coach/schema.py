"""The database's table of what each result's moves cost."""

from sqlalchemy import Column, ForeignKeyConstraint, Integer, Table, Text

from app.storage.schema import metadata

# A row hangs on its result, and so follows it into an account or another seat, and goes with it.
prices = Table(
    "prices",
    metadata,
    Column("match_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    # The version whose Expert priced it.
    Column("bots", Integer, nullable=False),
    Column("hands", Integer, nullable=False),
    # In hundredths of a point.
    Column("cost", Integer, nullable=False),
    ForeignKeyConstraint(
        ["match_id", "seat"],
        ["results.match_id", "results.seat"],
        ondelete="CASCADE",
        onupdate="CASCADE",
    ),
    sqlite_with_rowid=False,
)
