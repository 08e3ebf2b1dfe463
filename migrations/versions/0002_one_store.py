"""Gives a match a kind and a place for its log, and sets the old logs aside to be converted."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _reshape_matches()
    _replace_moves()
    op.create_table(
        "request_keys",
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("request", sa.Text(), nullable=False),
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        _belongs("request_keys", "user_id", "users.id"),
        _belongs("request_keys", "match_id", "matches.id"),
        sa.PrimaryKeyConstraint("user_id", "key", name="pk_request_keys"),
    )
    op.create_index("ix_request_keys_match_id", "request_keys", ["match_id"])
    op.create_index("ix_request_keys_created_at", "request_keys", ["created_at"])
    op.create_table("unconverted", sa.Column("id", sa.Text(), primary_key=True))
    op.execute("INSERT INTO unconverted SELECT id FROM matches")


def _reshape_matches() -> None:
    op.add_column("matches", sa.Column("kind", sa.Text()))
    op.add_column("matches", sa.Column("ticket_id", sa.Text()))
    op.add_column("matches", sa.Column("ticket_index", sa.Integer()))
    op.add_column("matches", sa.Column("log", sa.LargeBinary()))
    op.execute(
        "UPDATE matches SET kind = CASE WHEN quick THEN 'quick' WHEN humans > 1 THEN 'friends'"
        " WHEN practice THEN 'practice' ELSE 'ranked' END"
    )
    # Without `quick`, a node of the version before can no longer read a match, or end one.
    with op.batch_alter_table("matches") as matches:
        matches.alter_column("kind", nullable=False)
        matches.drop_column("quick")
    op.create_index(
        "ix_matches_ticket_id_ticket_index", "matches", ["ticket_id", "ticket_index"], unique=True
    )


def _replace_moves() -> None:
    op.rename_table("moves", "text_moves")
    if op.get_bind().dialect.name == "postgresql":
        op.execute("ALTER INDEX pk_moves RENAME TO pk_text_moves")
    op.create_table(
        "open_logs",
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.Column("opened_at", sa.BigInteger(), nullable=False),
        _belongs("open_logs", "match_id", "matches.id"),
        sa.PrimaryKeyConstraint("match_id", name="pk_open_logs"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_open_logs_opened_at", "open_logs", ["opened_at"])
    op.create_table(
        "moves",
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.Column("seq", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("log", sa.LargeBinary(), nullable=False),
        sa.Column("person_moved_at", sa.BigInteger()),
        _belongs("moves", "match_id", "open_logs.match_id"),
        sa.PrimaryKeyConstraint("match_id", "seq", name="pk_moves"),
        sqlite_with_rowid=False,
    )


def _belongs(table: str, column: str, owner: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [owner], name=name, ondelete="CASCADE")
