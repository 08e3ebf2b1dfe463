"""An operator's changes to an account. Hold its lock. Each leaves notices for the nodes."""

from app.accounts.name_rules import NameRefusedError, Reason
from app.accounts.on_show import revise_where_shown
from app.accounts.taken_names import Name
from app.auth import notices, users
from app.auth.sessions import end_sessions
from app.auth.users import Account
from app.base.calendar import now
from app.matches.finish import leave
from app.matches.queries import seats_in_use
from app.matches.roster import read_roster
from app.ranking.standings import recount
from app.storage.connection import Connection
from app.web.problems import Fault, ProblemError


async def set_listed(connection: Connection, account_id: str, listed: bool) -> None:
    await _change(connection, account_id, listed=listed)
    await recount(connection, [account_id])


async def ban(connection: Connection, account: Account) -> None:
    """`listed` is left alone, so that lifting the ban gives back the listing that was."""
    await _change(connection, account.id, banned_at=account.banned_at or now())
    await end_sessions(connection, account.id)
    for match_id, seat in await seats_in_use(connection, [account.id]):
        # Nobody is kept waiting by a match for one, and it can go on if the ban is lifted.
        if (roster := await read_roster(connection, match_id)) and roster.kind.terms.is_shared:
            await leave(connection, roster, seat)
    await recount(connection, [account.id])


async def lift_ban(connection: Connection, account_id: str) -> None:
    await _change(connection, account_id, banned_at=None)
    await recount(connection, [account_id])


async def rename(connection: Connection, account_id: str, name: Name) -> None:
    """Also hold the name's locks."""
    if holder := await name.holder(connection, besides=account_id):
        if holder.name_key == name.name_key:
            raise ProblemError(Fault.USERNAME_TAKEN, "An account already has this name.")
        raise NameRefusedError(Reason.LOOK_ALIKE)
    await _change(connection, account_id, **name._asdict())


async def _change(connection: Connection, account_id: str, **fields: object) -> None:
    await users.change_user(connection, account_id, **fields)
    await notices.post(connection, await revise_where_shown(connection, account_id))
