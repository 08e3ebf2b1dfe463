"""The database's tables of users and their sessions, and of notices to the nodes."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Table, Text

from app.storage.schema import Moment, metadata

users = Table(
    "users",
    metadata,
    Column("id", Text, primary_key=True),
    Column("username", Text),
    Column("name_key", Text, unique=True),
    Column("password_hash", Text),
    Column("recovery_hash", Text),
    Column("listed", Boolean, nullable=False, default=True),
    Column("created_at", Moment, nullable=False),
    # A guest's row stays a while after it joins an account, so that a sign-in can be repeated.
    Column("joined_id", Text, index=True),
    Column("joined_at", Moment),
    # The `sub` of a portal's tokens. Such an account has no password and no recovery code.
    Column("portal_id", Text, index=True, unique=True),
    Column("banned_at", Moment),
    # Equal for names that look alike. Not unique, since older accounts keep such names.
    Column("skeleton", Text),
    Column("shown_skeleton", Text),
)


def _index_accounts(column: str, set_for_accounts: str) -> None:
    """Most users are guests, and are left out."""
    is_set = users.c[set_for_accounts].is_not(None)
    Index(None, users.c[column], sqlite_where=is_set, postgresql_where=is_set)


_index_accounts("skeleton", "skeleton")
_index_accounts("shown_skeleton", "shown_skeleton")
_index_accounts("created_at", "username")

sessions = Table(
    "sessions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("user_id", ForeignKey(users.c.id, ondelete="CASCADE"), nullable=False, index=True),
    Column("token_hash", Text, nullable=False, unique=True),
    Column("address_hash", Text, nullable=False),
    Column("used_at", Moment, nullable=False),
)

notices = Table(
    "notices",
    metadata,
    Column("id", Text, primary_key=True),
    Column("subject", Text, nullable=False),
)
