"""Readers of the feed, held against a plain list while all that can happen to results happens."""

import random
from datetime import UTC, datetime, timedelta
from itertools import count
from sqlite3 import IntegrityError
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
from asyncpg import NotNullViolationError

from app.accounts.erase import erase_account
from app.accounts.merge import merge
from app.auth.users import add_user
from app.base.ids import new_id
from app.bots import Level
from app.cli.transfer import transfer
from app.ranking import feed, results
from app.ranking.feed import read_feed
from app.ranking.rebuild import rebuild_boards_if_due
from app.ranking.results import Outcome, Result, record_all
from app.settings import parse_database_url, sqlite_url
from app.storage.database import Database

WIN = Outcome(0, Level.EASY, True, True, False, 20, 9, 0, 0)


async def new_user(database, *, guest=False):
    user_id = new_id()
    names = {} if guest else dict.fromkeys(["username", "name_key"], f"p{user_id}")
    async with database.write() as connection:
        await add_user(connection, user_id, **names)
    return user_id


async def win(database, user_id, how_many=1):
    ids = [new_id() for _ in range(how_many)]
    async with database.write(user_id) as connection:
        await record_all(connection, [Result(each, user_id, WIN) for each in ids])
    return ids


async def read(database, after="0", limit=1000):
    page = await read_feed(database, int(after), limit)
    return [each.match_id for each in page.results], page.next


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(feed, "PLACED_AT_ONCE", 3)


@pytest.mark.parametrize("clock_is", ["steady", "wild"])
async def test_every_reader_gets_every_result_once_and_in_one_order(
    database, monkeypatch, clock_is
):
    """A wild clock stands for nodes that disagree: it stalls, and jumps either way."""
    chance, start, ticks = random.Random(7), datetime(2026, 1, 1, tzinfo=UTC), count()
    offsets = {"steady": lambda: next(ticks), "wild": lambda: chance.randrange(5)}
    monkeypatch.setattr(results, "now", lambda: start + timedelta(seconds=offsets[clock_is]()))
    accounts, guests = [await new_user(database) for _ in range(3)], {}
    due = {}
    """The owner of each result that the feed should hold, in the order in which they fell due."""
    readers = [SimpleNamespace(after="0", seen=[], pace=pace) for pace in (1, 0.5, 0.1)]

    async def an_account_wins():
        owner = chance.choice(accounts)
        due.update(dict.fromkeys(await win(database, owner, chance.randint(1, 4)), owner))

    async def a_guest_wins():
        guest = chance.choice([*guests, None]) or await new_user(database, guest=True)
        guests.setdefault(guest, []).extend(await win(database, guest, chance.randint(1, 3)))

    async def a_guest_joins():
        if guests:
            guest, owner = chance.choice([*guests]), chance.choice(accounts)
            async with database.write(guest, owner) as connection:
                await merge(connection, guest, owner)
            due.update(dict.fromkeys(guests.pop(guest), owner))

    async def the_newest_are_erased():
        owner = [accounts[0], *due.values()][-1]
        async with database.write(owner) as connection:
            await erase_account(connection, owner)
        accounts[accounts.index(owner)] = await new_user(database)
        for match_id in [each for each in due if due[each] == owner]:
            del due[match_id]

    async def the_boards_are_rebuilt():
        await rebuild_boards_if_due(database, ZoneInfo(chance.choice(["UTC", "America/Lima"])))

    async def poll(reader, limit):
        unseen = [each for each in due if each not in reader.seen]
        page, after = await read(database, reader.after, limit)
        assert len(page) == len({*page} & {*unseen}) == min(limit, len(unseen))
        assert clock_is == "wild" or page == unseen[:limit]
        if chance.random() < 0.3:  # The answer is lost.
            assert await read(database, reader.after, limit) == (page, after)
        reader.seen, reader.after = reader.seen + page, after

    async def someone_reads():
        for reader in readers:
            if chance.random() < reader.pace:
                await poll(reader, chance.choice([1, 2, 3, 7, 1000]))

    steps = {an_account_wins: 5, a_guest_wins: 3, a_guest_joins: 2, someone_reads: 6}
    steps |= {the_newest_are_erased: 1, the_boards_are_rebuilt: 0.3}
    for step in chance.choices([*steps], [*steps.values()], k=100):
        await step()
    for reader in readers:
        await poll(reader, 1000)
    whole, _ = await read(database)
    assert len(whole) > 10
    assert sorted(whole) == sorted(due)
    assert [[each for each in reader.seen if each in due] for reader in readers] == [whole] * 3


@pytest.mark.parametrize("clock_is", ["steady", "stopped"])
async def test_a_cursor_goes_on_in_a_copy_whose_newest_results_were_erased(
    database, new_database_url, tmp_path, monkeypatch, clock_is
):
    if clock_is == "stopped":
        monkeypatch.setattr(results, "now", lambda: datetime(2026, 1, 1, tzinfo=UTC))
    stays, goes = await new_user(database), await new_user(database)
    guest = await new_user(database, guest=True)
    early, first = await win(database, guest), await win(database, stays)
    _, after_first = await read(database)
    await win(database, goes, 5)
    _, after = await read(database, after_first)
    async with database.write(goes) as connection:
        await erase_account(connection, goes)
    unread = await win(database, stays)

    await transfer(parse_database_url(new_database_url), url := sqlite_url(tmp_path / "copy.db"))
    copy = Database(url)
    page, after = await read(copy, after)
    assert page == unread
    async with copy.write() as connection:
        await merge(connection, guest, stays)
    assert (await read(copy, after))[0] == early
    assert (await read(copy))[0] == first + unread + early
    await copy.close()


async def test_a_cursor_that_is_newer_than_a_restored_backup_skips_and_repeats_nothing(
    database, new_database_url, tmp_path
):
    account, guest = await new_user(database), await new_user(database, guest=True)
    early = await win(database, guest)
    await win(database, account, 7)
    await transfer(parse_database_url(new_database_url), url := sqlite_url(tmp_path / "old.db"))
    await win(database, account, 20)
    page, after = await read(database)
    assert len(page) == 27

    restored = Database(url)
    async with restored.write() as connection:
        await merge(connection, guest, account)
    new = await win(restored, account, 2)
    assert (await read(restored, after))[0] == early + new
    await restored.close()


async def test_a_read_places_no_more_than_its_page_needs(database):
    ids = await win(database, await new_user(database), 50)
    assert (await read(database, limit=5))[0] == ids[:5]
    async with database.read() as connection:
        assert await connection.exec_driver_sql("SELECT count(position) FROM results") == [(6,)]


async def test_a_ranked_result_is_never_recorded_twice(database):
    account = await new_user(database)
    (match_id,) = await win(database, account)
    with pytest.raises((IntegrityError, NotNullViolationError)):
        async with database.write(account) as connection:
            await record_all(connection, [Result(match_id, account, WIN)])
