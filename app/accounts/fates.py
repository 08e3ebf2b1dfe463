"""What became of a user whose tokens no longer work, for a device that still holds their wins."""

from app.accounts import changes
from app.accounts.bodies import Fate, Heir
from app.accounts.changes import Act, Change
from app.auth import users
from app.base.ids import is_id
from app.storage.connection import Connection


async def fate_of(connection: Connection, user_id: str) -> Fate:
    """A user who is merely missing is not called deleted: this may be the wrong database."""
    if is_id(user_id):
        erasure = Change(Act.ERASE, user_id)
        if await changes.recall(connection, erasure, changes.ERASURES_LIFE) is not None:
            return Fate(fate="deleted", account=None)
        joined_id = await users.account_joined_by(connection, user_id)
        if joined_id and (account := await users.find_user(connection, joined_id)):
            return Fate(fate="joined", account=Heir(id=account.id, username=account.username))
    return Fate(fate=None, account=None)
