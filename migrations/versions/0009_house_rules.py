"""Adds a match's rules. Null is the standard game, which every earlier match has."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("matches", sa.Column("rules", sa.Text()))
