"""Adds what a table needs for people who come and go, and the animals that a rematch carries."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("matches", sa.Column("starter_id", sa.Text()))
    op.add_column("matches", sa.Column("previous_id", sa.Text()))
    op.add_column("matches", sa.Column("animals", sa.Text()))
    op.add_column("seats", sa.Column("animal", sa.Text()))
    op.add_column("seats", sa.Column("gone_at", sa.BigInteger()))
    op.add_column("seats", _counter("since_seq"))
    op.add_column("seats", sa.Column("earlier_moves", sa.LargeBinary()))
    op.add_column("open_logs", _counter("handovers"))
    _link_rematches()


def _counter(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer(), nullable=False, server_default="0")


def _link_rematches() -> None:
    op.execute(
        "UPDATE matches SET rematch_id = NULL WHERE rematch_id IS NOT NULL AND NOT EXISTS"
        " (SELECT 1 FROM matches AS rematch"
        " WHERE rematch.id = matches.rematch_id AND rematch.status <> 'abandoned')"
    )
    connection = op.get_bind()
    offers = sa.text("SELECT id, rematch_id FROM matches WHERE rematch_id IS NOT NULL")
    if rows := [row._asdict() for row in connection.execute(offers)]:
        link = sa.text("UPDATE matches SET previous_id = :id WHERE id = :rematch_id")
        connection.execute(link, rows)
