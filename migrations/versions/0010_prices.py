"""Adds what each result's moves cost. It is filled as players ask for their progress."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "prices",
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.Column("seat", sa.Integer(), autoincrement=False, nullable=False),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("bots", "hands", "cost")),
        sa.PrimaryKeyConstraint("match_id", "seat", name="pk_prices"),
        sa.ForeignKeyConstraint(
            ["match_id", "seat"],
            ["results.match_id", "results.seat"],
            name="fk_prices_match_id",
            ondelete="CASCADE",
            onupdate="CASCADE",
        ),
        sqlite_with_rowid=False,
    )
