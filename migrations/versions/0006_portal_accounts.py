"""Adds the id by which a portal knows an account."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("users", sa.Column("portal_id", sa.Text()))
    # An index, since for a constraint SQLite would have to rebuild the table.
    op.create_index("ix_users_portal_id", "users", ["portal_id"], unique=True)
