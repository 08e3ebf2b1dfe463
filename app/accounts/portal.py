"""The way in for those whom a portal vouches for. One `sub` is one account."""

from app.accounts.blocked_words import BlockedWords
from app.accounts.credentials import StaleError, again_if_stale
from app.accounts.entrance import Entrance
from app.accounts.suggested_names import usernames_for
from app.accounts.taken_names import Name
from app.accounts.word_file import WordFile
from app.auth import users
from app.auth.bodies import Tokens
from app.auth.portal_tokens import PortalTokens, PortalUser
from app.auth.sessions import Caller
from app.base.ids import new_id
from app.storage.connection import Connection
from app.storage.database import Database
from app.web import limits


class Portal:
    def __init__(
        self, database: Database, tokens: PortalTokens, entrance: Entrance, words: WordFile
    ) -> None:
        self._database, self._tokens, self._entrance = database, tokens, entrance
        self._words = words

    async def sign_in(self, token: str, guest: Caller | None, address: str) -> Tokens:
        return await self._sign_in(await self._tokens.user_of(token), guest, address)

    @again_if_stale
    async def _sign_in(self, user: PortalUser, guest: Caller | None, address: str) -> Tokens:
        async with self._database.look_up() as connection:
            account = await users.find_portal_account(connection, user.id)
        if not account:
            return await self._first_sign_in(user, guest, address)
        async with self._entrance.entering(account.id, guest, _allowance(user)) as entry:
            if not (current := await users.find_user(entry.connection, account.id)):
                raise StaleError
            return await self._entrance.enter(entry, current.username, address, user.id)

    async def _first_sign_in(self, user: PortalUser, guest: Caller | None, address: str) -> Tokens:
        blocked = await self._words.current()
        async with self._database.look_up() as connection:
            name = await _free_name(connection, user.name, blocked)
        account_id, locks = new_id(), (f"portal:{user.id}", *name.locks)
        async with self._entrance.entering(account_id, guest, _allowance(user), *locks) as entry:
            has_account = await users.find_portal_account(entry.connection, user.id)
            if has_account or await name.holder(entry.connection):
                raise StaleError
            row = name._asdict() | {"portal_id": user.id}
            await users.add_user(entry.connection, account_id, **row)
            return await self._entrance.enter(entry, name.username, address, user.id)


def _allowance(user: PortalUser) -> limits.Allowance:
    return limits.PORTAL_SIGN_INS_A_USER, user.id


async def _free_name(connection: Connection, suggested: str, blocked: BlockedWords) -> Name:
    names = map(Name.of, usernames_for(suggested, blocked))
    while await (name := next(names)).holder(connection):
        pass
    return name
