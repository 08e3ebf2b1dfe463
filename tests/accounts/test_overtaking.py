"""Changes to accounts that overlap. A request can be held just after its password is hashed."""

import asyncio
from contextlib import asynccontextmanager, closing
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
from argon2 import PasswordHasher

from app.accounts import passwords
from app.accounts.bodies import Confirmation, Credentials, PasswordChange, Recovery, Registration
from app.accounts.entrance import Entrance
from app.accounts.guesses import Guesses
from app.accounts.hasher import Hasher
from app.accounts.owners import Owners
from app.accounts.service import Accounts
from app.accounts.word_file import WordFile
from app.auth.sessions import Sessions
from app.bots import Level
from app.matches.kind import Kind
from app.matches.ownership import forget
from app.matches.roster import read_roster
from app.matches.seating import Setup, make_match, sit_down
from app.web.limits import Limiter
from app.web.problems import Fault, ProblemError

NAME, OLD, THIEFS, RECOVERED, ADDRESS = "dara", "old password", "a thief's", "recovered", "here"


class HeldHasher(Hasher):
    def __init__(self, limiter):
        super().__init__(limiter)
        self._gate = None

    @asynccontextmanager
    async def holding(self, request):
        self._gate = gate = asyncio.Barrier(2)
        held = asyncio.create_task(request)
        await asyncio.wait_for(gate.wait(), 60)
        yield held
        await gate.wait()

    @asynccontextmanager
    async def turn(self, address):
        async with super().turn(address):
            yield
        gate, self._gate = self._gate, None
        if gate:
            await gate.wait()
            await gate.wait()


@pytest.fixture
async def scene(database, monkeypatch):
    monkeypatch.setattr(passwords, "_ARGON2", PasswordHasher(1, 8, 1))
    limiter, sessions = Limiter(is_on=True), Sessions(database, b"s" * 32, 900)
    no_tables = SimpleNamespace(changed=lambda *_: None)
    with closing(HeldHasher(limiter)) as hasher:
        parts = database, sessions, hasher, Guesses(limiter, hasher)
        entrance = Entrance(database, sessions, no_tables, limiter, ZoneInfo("UTC"))
        yield SimpleNamespace(
            accounts=Accounts(*parts, limiter, entrance, WordFile(None)),
            owners=Owners(*parts, no_tables, limiter, portal_tokens=None),
            sessions=sessions,
            hasher=hasher,
        )


async def test_nothing_that_began_before_a_recovery_takes_effect_after_it(scene):
    accounts, owners, hasher = scene.accounts, scene.owners, scene.hasher

    def register(name):
        return accounts.register(Registration(username=name, password=OLD), None, "key", ADDRESS)

    def login(name, password):
        return accounts.login(Credentials(username=name, password=password), None, ADDRESS)

    def recover(name, code, password):
        form = Recovery(username=name, recovery_code=code, password=password)
        return accounts.recover(form, None, ADDRESS)

    change = PasswordChange(password=OLD, new_password=THIEFS)
    overtaken = [
        (lambda who, _: owners.change_password(who, change, ADDRESS), Fault.NOT_SIGNED_IN),
        (lambda who, _: owners.new_recovery_code(who, OLD, None, ADDRESS), Fault.NOT_SIGNED_IN),
        (
            lambda who, _: owners.erase(who, Confirmation(password=OLD), ADDRESS),
            Fault.NOT_SIGNED_IN,
        ),
        (lambda who, _: login(who.username, OLD), Fault.BAD_CREDENTIALS),
        (lambda who, _: register(who.username), Fault.USERNAME_TAKEN),
        (lambda who, code: recover(who.username, code, THIEFS), Fault.BAD_RECOVERY_CODE),
    ]
    for number, (begin, fault) in enumerate(overtaken):
        tokens = await register(name := f"{NAME} {number}")
        caller = await scene.sessions.caller(tokens.access_token)
        async with hasher.holding(begin(caller, tokens.recovery_code)) as held:
            code = (await recover(name, tokens.recovery_code, RECOVERED)).recovery_code
        assert await fault_of(held) is fault
        await login(name, RECOVERED)
        await recover(name, code, OLD)

    tokens = await register(NAME)
    caller = await scene.sessions.caller(tokens.access_token)
    async with hasher.holding(recover(NAME, tokens.recovery_code, THIEFS)) as held:
        await owners.new_recovery_code(caller, OLD, None, ADDRESS)
    assert await fault_of(held) is Fault.BAD_RECOVERY_CODE

    async with hasher.holding(owners.change_password(caller, change, ADDRESS)) as held:
        sooner = PasswordChange(password=OLD, new_password=RECOVERED)
        await owners.change_password(caller, sooner, ADDRESS)
    assert await fault_of(held) is Fault.WRONG_PASSWORD
    await login(NAME, RECOVERED)


async def test_two_who_sat_together_and_are_erased_at_once_leave_no_match(
    scene, database, monkeypatch
):
    async def forget_slowly(connection, user_ids):
        changed = await forget(connection, user_ids)
        if connection.dialect.name == "postgresql":
            await connection.exec_driver_sql("SELECT pg_sleep(0.4)")
        return changed

    monkeypatch.setattr("app.matches.ownership.forget", forget_slowly)
    callers = []
    for name in ("host", "friend"):
        form = Registration(username=name, password=OLD)
        tokens = await scene.accounts.register(form, None, None, ADDRESS)
        callers.append(await scene.sessions.caller(tokens.access_token))
    async with database.write() as connection:
        match_id = await make_match(connection, callers[0].id, Setup(Kind.FRIENDS, Level.EASY, 2))
        await sit_down(connection, await read_roster(connection, match_id), callers[1].id)
        await connection.exec_driver_sql("UPDATE matches SET status = 'over'")
    await asyncio.gather(
        *(scene.owners.erase(each, Confirmation(password=OLD), ADDRESS) for each in callers)
    )
    async with database.read() as connection:
        assert await read_roster(connection, match_id) is None


async def fault_of(request):
    with pytest.raises(ProblemError) as refusal:
        await request
    return refusal.value.fault
