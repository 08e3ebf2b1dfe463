"""Adds ratings. Matches that ended before it stay unrated."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "ratings",
        sa.Column("user_id", sa.Text(), nullable=False),
        *_skill(),
        sa.Column("minus_rating", sa.Integer()),
        sa.PrimaryKeyConstraint("user_id", name="pk_ratings"),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name="fk_ratings_user_id", ondelete="CASCADE"
        ),
        sqlite_with_rowid=False,
    )
    is_listed = sa.text("minus_rating IS NOT NULL")
    op.create_index(
        "ix_ratings_minus_rating_user_id",
        "ratings",
        ["minus_rating", "user_id"],
        sqlite_where=is_listed,
        postgresql_where=is_listed,
    )
    op.create_table(
        "rated_results",
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.Column("seat", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("rivals", sa.Text(), nullable=False),
        sa.Column("may_rise", sa.Boolean(), nullable=False),
        sa.Column("mean_before", sa.Double(), nullable=False),
        *_skill(),
        sa.PrimaryKeyConstraint("match_id", "seat", name="pk_rated_results"),
        sa.ForeignKeyConstraint(
            ["match_id", "seat"],
            ["results.match_id", "results.seat"],
            name="fk_rated_results_match_id",
            ondelete="CASCADE",
            onupdate="CASCADE",
        ),
        sqlite_with_rowid=False,
    )


def _skill() -> list[sa.schema.SchemaItem]:
    return [
        *(sa.Column(name, sa.Double(), nullable=False) for name in ("mean", "deviation")),
        sa.Column("matches", sa.Integer(), nullable=False),
    ]
