"""Adds checkpoints to logs, a socket's page to its seat, and the changes to ties that wait.

A match in play gets its first checkpoint when its next hand ends.
"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("moves", sa.Column("checkpoint", sa.LargeBinary()))
    op.add_column("seats", sa.Column("page", sa.Text()))
    op.add_column("seats", sa.Column("attempt", sa.Double()))
    op.create_table(
        "tie_changes",
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("changes", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("board", "id", name="pk_tie_changes"),
        sqlite_with_rowid=False,
    )
