"""Adds names' skeletons, which the server fills in, notices to nodes, and indexes for `stats`."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    for column in ("skeleton", "shown_skeleton"):
        op.add_column("users", sa.Column(column, sa.Text()))
        _index_users(column, f"{column} IS NOT NULL")
    _index_users("created_at", "username IS NOT NULL")
    op.create_index("ix_results_finished_at", "results", ["finished_at"])
    op.create_table(
        "notices",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_notices"),
    )


def _index_users(column: str, where: str) -> None:
    only = sa.text(where)
    op.create_index(
        f"ix_users_{column}", "users", [column], sqlite_where=only, postgresql_where=only
    )
