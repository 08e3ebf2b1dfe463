"""Adds a match's rules, which are null for the standard game, and a long match's checkpoint."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("matches", sa.Column("rules", sa.Text()))
    op.add_column("matches", sa.Column("checkpoint", sa.LargeBinary()))
