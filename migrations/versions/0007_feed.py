"""Readies results for the operator's feed. An account's are due from when they ended."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("results", sa.Column("due_at", sa.BigInteger()))
    op.add_column("results", sa.Column("position", sa.BigInteger()))
    op.execute(
        "UPDATE results SET due_at = finished_at"
        " WHERE (SELECT username FROM users WHERE users.id = results.user_id) IS NOT NULL"
    )
    _index(["position"], "position IS NOT NULL", unique=True)
    _index(["due_at", "finished_at"], "due_at IS NOT NULL AND position IS NULL")


def _index(columns: list[str], where: str, unique: bool = False) -> None:
    name, only = f"ix_results_{'_'.join(columns)}", sa.text(where)
    op.create_index(
        name, "results", columns, unique=unique, sqlite_where=only, postgresql_where=only
    )
