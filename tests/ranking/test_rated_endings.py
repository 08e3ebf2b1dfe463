"""A match is rated exactly once, whatever else is happening to its players."""

import asyncio
from datetime import timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest

from app.accounts.merge import keep_to_allowance, merge
from app.lobby.expiry import Expiry
from app.matches.endings import Endings
from app.matches.kind import Kind
from app.matches.log import CollisionError
from app.settings import parse_database_url
from app.storage.database import Database
from app.storage.faults import ContentionError
from tests.ranking.rated import LEFT, NEWCOMER, Stage, leads_in, rated_by_hand, won_by

BOTS = [None] * 3


@pytest.fixture
def stage(database):
    return Stage(database)


async def assert_rated_by(stage, user_id, leads_by_match, barred=()):
    """In whatever order the matches ended."""
    rating, changes = await stage.record(user_id)
    assert sorted(change.match_id for change in changes) == sorted(leads_by_match)
    skill = NEWCOMER
    for change in changes:
        leads, may_rise = leads_by_match[change.match_id], change.match_id not in barred
        skill = rated_by_hand(skill, BOTS, leads, may_rise=may_rise)
        assert change.rating == round(skill[0])
    assert (rating.rating, rating.matches) == (round(skill[0]), len(changes))


async def sign_in(stage, guest, account):
    async with stage.database.write(guest, account) as connection:
        await keep_to_allowance(connection, guest, account, ZoneInfo("UTC"))
        await merge(connection, guest, account)


async def ends_that_race(stage, new_database_url):
    """Each of one person's matches is ended by two nodes at once, and in batches."""
    user_id, numbers = await stage.person(), {}
    for number in (0, 1, 2, 3) * 2:
        numbers[await stage.begin(number, [user_id])] = number
    ends = [(await stage.roster(key), stage.rest_of(number)) for key, number in numbers.items()]
    # SQLite has only ever one node.
    is_shared = new_database_url.startswith("postgres")
    other = Database(parse_database_url(new_database_url)) if is_shared else stage.database
    one, two = Endings(stage.database), Endings(other)
    racing = [one.end(*end) for end in ends] + [two.end(*end) for end in reversed(ends)]
    answers = await asyncio.gather(*racing, return_exceptions=True)
    if is_shared:
        await other.close()
    assert sum(isinstance(answer, CollisionError) for answer in answers) == len(ends)
    await assert_rated_by(stage, user_id, {key: leads_in(n, 0) for key, n in numbers.items()})


async def a_guest_who_signs_in_meanwhile(stage):
    guest, account = await stage.person(is_guest=True), await stage.person()
    match_id = await stage.begin(0, [guest])
    stale, endings = await stage.roster(match_id), Endings(stage.database)
    await sign_in(stage, guest, account)
    with pytest.raises(CollisionError):
        await endings.end(stale, stage.rest_of(0))
    await endings.end(await stage.roster(match_id), stage.rest_of(0))
    await assert_rated_by(stage, account, {match_id: leads_in(0, 0)})
    await assert_rated_by(stage, guest, {})


async def a_leaver_who_also_sat_as_a_guest(stage):
    guest, account, number = await stage.person(is_guest=True), await stage.person(), won_by(1)
    match_id = await stage.begin(number, [account, guest], Kind.QUICK)
    await stage.finish(match_id, leavers=[0])
    left = await stage.record(account)
    await sign_in(stage, guest, account)
    await stage.finish(match_id, ending=stage.rest_of(number, (0, 1)))
    rating, (change,) = await stage.record(account)
    assert (rating, change.place) == (left[0], 4)


async def a_guest_past_the_accounts_allowance(stage):
    guest, account, number = await stage.person(is_guest=True), await stage.person(), won_by(0)
    within, won, lost = [await stage.begin(number, [guest]) for _ in range(3)]
    for match_id in (within, won):
        await stage.finish(match_id, ending=stage.rest_of(number))
    await stage.finish(lost, leavers=[0])
    assert (await stage.record(guest))[1][1].change > 0
    await sign_in(stage, guest, account)
    leads = {within: leads_in(number, 0), won: leads_in(number, 0), lost: LEFT}
    await assert_rated_by(stage, account, leads, barred=(won, lost))


async def test_each_match_counts_once(stage, new_database_url, monkeypatch):
    """They share a database, which takes longer to make than they all take."""
    monkeypatch.setattr("app.web.limits.RANKED_MATCHES_A_DAY", 1)
    await ends_that_race(stage, new_database_url)
    await a_guest_who_signs_in_meanwhile(stage)
    await a_leaver_who_also_sat_as_a_guest(stage)
    await a_guest_past_the_accounts_allowance(stage)


@pytest.mark.parametrize("new_database_url", ["postgresql"], indirect=True)
async def test_a_locked_loser_holds_up_only_their_own_matches(stage):
    south, west, other = [await stage.person() for _ in range(3)]
    number, endings = won_by(0), Endings(stage.database)
    shared = await stage.begin(number, [south, west], Kind.QUICK)
    idle, free = await stage.begin(number, [west]), await stage.begin(number, [other])
    async with stage.database.write(west):
        held = endings.end(await stage.roster(shared), stage.rest_of(number, (1, 1)))
        waiting = asyncio.create_task(held)
        await endings.end(await stage.roster(free), stage.rest_of(number))
        with pytest.raises(ContentionError):
            await stage.finish(idle, leavers=[0])
        assert not waiting.done()
    await waiting
    await stage.finish(idle, leavers=[0])
    counts = [(await stage.record(each))[0].matches for each in (south, west, other)]
    assert counts == [1, 2, 1]

    expiry = Expiry(stage.database, SimpleNamespace(changed=lambda _: None), timedelta(0))
    for user_id in (west, other):
        await stage.begin(number, [user_id])
    async with stage.database.write(west):
        await expiry.end_idle_matches()
    assert [(await stage.record(each))[0].matches for each in (west, other)] == [2, 2]
    await expiry.end_idle_matches()
    assert (await stage.record(west))[0].matches == 3
