"""The rules for a new name, at a server."""

import asyncio
import re
import secrets
import shutil

import pytest

from app.accounts import taken_names
from app.accounts.taken_names import Name, fill_skeletons_if_due
from app.auth import users
from tests.support.bare_http import Call
from tests.support.people import PASSWORD
from tests.support.portal import PORTAL_SECRET, signed_in
from tests.support.release import RELEASED
from tests.support.servers import Server

CYRILLIC = str.maketrans("aoe", "\u0430\u043e\u0435")


async def registering(server, username, guest=None):
    form = {"username": username, "password": PASSWORD}
    answer = await Call("POST /auth/register", form, guest and guest.tokens.access_token).to(server)
    return answer.status, answer.body.get("code"), answer.body.get("reason")


MADE = (201, None, None)
LOOK_ALIKE = (409, "username_taken", "look_alike")
BLOCKED = (422, "bad_username", "blocked")


async def test_each_refusal_says_its_cause(server, member):
    await member(server, name := f"Dara {secrets.token_hex(4)}")
    assert await registering(server, "--") == (422, "bad_username", "no_letters")
    assert await registering(server, "ខាងលិច") == (422, "bad_username", "reserved")
    assert await registering(server, name.upper()) == (409, "username_taken", None)
    assert await registering(server, twin := name.translate(CYRILLIC)) == LOOK_ALIKE
    assert re.fullmatch(rf"{twin} \d+", (await signed_in(server, name=twin))["user"]["username"])


async def test_of_racing_look_alikes_one_wins(venue):
    tail = secrets.token_hex(4)
    names = [f"{each} {tail}" for each in ("Bill", "BiII", "\u0412ill", "Bi11")]
    answers = await asyncio.gather(*map(registering, venue.nodes * 4, names))
    assert sorted(answers) == [MADE, LOOK_ALIKE, LOOK_ALIKE, LOOK_ALIKE]


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """On a released database, with a list of words."""
    folder = tmp_path_factory.mktemp("upgraded")
    (folder / "words.txt").write_text("idiot\n")
    server = Server(folder, blocked_words_file=folder / "words.txt", portal_secret=PORTAL_SECRET)
    server.file.parent.mkdir()
    shutil.copy(min(RELEASED.iterdir()) / "hearts.db", server.file)
    with server:
        yield server


async def test_a_name_from_before_the_upgrade_has_its_look_alikes_refused(upgraded):
    assert await registering(upgraded, "unlisted".translate(CYRILLIC)) == LOOK_ALIKE


async def test_names_that_exist_keep_working(upgraded, member, visitor):
    for old in ("admin", "--", "coco", "coco".translate(CYRILLIC), "idiot"):
        account_id = (await member(upgraded)).tokens.user.id
        async with upgraded.database() as database, database.write() as connection:
            await users.change_user(connection, account_id, **Name.of(old)._asdict())
        assert (await visitor(upgraded).login(old, PASSWORD)).id == account_id


async def test_an_edit_to_the_list_needs_no_restart_and_a_bad_one_changes_nothing(upgraded, guest):
    file, early = upgraded.settings["blocked_words_file"], await guest(upgraded)
    assert await registering(upgraded, "Big Idiot") == BLOCKED
    assert (await signed_in(upgraded, name="Idiot 1"))["user"]["username"].startswith("Player ")
    assert await registering(upgraded, "fool", early) == MADE

    file.write_text("idiot\nfool\n")
    assert await registering(upgraded, "fool 2") == BLOCKED
    assert await registering(upgraded, "fool", early) == MADE, "its answer may have been lost"
    assert "does not allow" in upgraded.run("rename", "fool", "fool 2").stderr

    file.write_text("idiot\n", encoding="utf-16")
    assert [await registering(upgraded, "fool 2") for _ in range(2)] == [BLOCKED] * 2
    assert upgraded.log.count("line 1 is not UTF-8") == 1


def test_a_missing_list_stops_the_start(tmp_path):
    run = Server(tmp_path, blocked_words_file=tmp_path / "none.txt").run("serve", "--port", 0)
    (line,) = run.stderr.splitlines()
    assert run.returncode == 1
    assert re.match(r"HEARTS_BLOCKED_WORDS_FILE: .*none.txt' cannot be read: No such file", line)


async def test_filling_in_skeletons_goes_on_from_where_it_was_stopped(database, monkeypatch):
    names = [f"sok {letter}" for letter in "abcde"]
    async with database.write() as connection:
        for name in names:
            await users.add_user(connection, name, username=name, name_key=name)

    async def guarded():
        async with database.read() as connection:
            return [bool(await Name.of(n.translate(CYRILLIC)).holder(connection)) for n in names]

    def stop(*_, **__):
        raise InterruptedError

    monkeypatch.setattr(taken_names, "NAMES_AT_ONCE", 2)
    with monkeypatch.context() as patch:
        patch.setattr(taken_names.log, "info", stop)
        with pytest.raises(InterruptedError):
            await fill_skeletons_if_due(database)
    assert await guarded() == [True, True, False, False, False]
    await fill_skeletons_if_due(database)
    assert await guarded() == [True] * 5
