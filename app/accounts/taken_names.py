"""Names as accounts hold them, so that nobody takes one that looks like another's."""

from typing import NamedTuple

from app.accounts import skeletons
from app.accounts.names import name_key
from app.accounts.skeletons import Skeletons
from app.auth import users
from app.auth.users import Account
from app.base.logs import log
from app.storage.connection import Connection
from app.storage.database import Database
from app.storage.facts import read_fact, set_fact

NAMES_AT_ONCE = 1000
_FILLING = "filling skeletons"
_VERSION_FACT = "skeletons"
_CURSOR_FACT = "skeletons_after"
"""There only while the filling is unfinished: the key of the last name that it has done."""


class Name(NamedTuple):
    """Its fields are columns of `users`."""

    username: str
    name_key: str
    skeleton: str
    shown_skeleton: str

    @staticmethod
    def of(username: str) -> "Name":
        return Name(username, name_key(username), *Skeletons.of(username))

    @property
    def locks(self) -> list[str]:
        """Held by whoever takes the name. Two names that look alike share one."""
        return [f"name:{form}" for form in (self.name_key, self.skeleton, self.shown_skeleton)]

    async def holder(self, connection: Connection, besides: str = "") -> Account | None:
        """The account with this name, or else one whose name looks like it."""
        alike = await users.named_like(
            connection, self.name_key, self.skeleton, self.shown_skeleton
        )
        others = (each for each in alike if each.id != besides)
        return max(others, key=lambda each: each.name_key == self.name_key, default=None)


async def fill_skeletons_if_due(database: Database) -> None:
    """It works in short transactions, and goes on from where an earlier one was stopped."""
    done = 0
    while names := await _fill_some(database):
        done += names
        if names == NAMES_AT_ONCE:
            log.info("comparing_names", names_done=done)


async def _fill_some(database: Database) -> int:
    async with database.write(_FILLING) as connection:
        after = await read_fact(connection, _CURSOR_FACT)
        if await read_fact(connection, _VERSION_FACT) != skeletons.VERSION:
            await set_fact(connection, _VERSION_FACT, skeletons.VERSION)
            after = ""
        if after is None:
            return 0
        some = await users.names_after(connection, after, NAMES_AT_ONCE)
        await users.set_skeletons(connection, {key: Skeletons.of(name) for key, name in some})
        await set_fact(connection, _CURSOR_FACT, some[-1].name_key if some else None)
        return len(some)
