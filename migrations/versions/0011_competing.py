"""Adds the daily deal, links to finished matches, and the operator's bans and voided results."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("users", sa.Column("banned_at", sa.BigInteger()))
    op.add_column(
        "results", sa.Column("voided", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("matches", sa.Column("day", sa.Text()))
    _add_daily()
    _add_shares()


def _add_daily() -> None:
    op.create_table(
        "deals",
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("bots", sa.Integer(), nullable=False),
        sa.Column("par", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("day", name="pk_deals"),
    )
    op.create_table(
        "tries",
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.Column("score", sa.Integer()),
        sa.Column("hands", sa.Text()),
        sa.Column("listed_score", sa.Integer()),
        sa.PrimaryKeyConstraint("user_id", "day", name="pk_tries"),
        sa.UniqueConstraint("match_id", name="uq_tries_match_id"),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name="fk_tries_user_id", ondelete="CASCADE"
        ),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_tries_day_listed_score_user_id", "tries", ["day", "listed_score", "user_id"]
    )


def _add_shares() -> None:
    op.create_table(
        "shares",
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.Column("seat", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("match_id", "seat", name="pk_shares"),
        sa.UniqueConstraint("token", name="uq_shares_token"),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name="fk_shares_match_id", ondelete="CASCADE"
        ),
        sqlite_with_rowid=False,
    )
