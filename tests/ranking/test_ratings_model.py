"""A random life of matches, guests and an operator, beside ratings that are counted by hand."""

import random
from collections import Counter
from typing import NamedTuple

from app.accounts.erase import erase_account
from app.accounts.merge import merge
from app.accounts.moderation import set_listed
from app.auth.sessions import Caller
from app.base.ids import new_id
from app.cli.transfer import transfer
from app.matches.endings import Endings
from app.matches.kind import Kind
from app.ranking.pages import PageQuery
from app.ranking.rating_board import read_rating_board
from app.ranking.ties import fold_ties
from app.ranking.void import holders_of, void_match
from app.settings import parse_database_url, sqlite_url
from app.storage.database import Database
from tests.ranking.rated import LEFT, NEWCOMER, Stage, leads_in, rated_by_hand

SCRIPTS, SETTLED = 6, 3


class Entry(NamedTuple):
    match_id: str
    user_id: str
    people: list
    leads: list
    level: str = "normal"
    version: int = 2
    may_rise: bool = True


class Life:
    def __init__(self, database):
        self.stage, self.database, self.chance = Stage(database), database, random.Random(3)
        self.entries, self.accounts, self.guests, self.unlisted = [], [], [], set()

    def career(self, user_id):
        """Each rated match of theirs, with their skill before and after it."""
        skill, steps = NEWCOMER, []
        for entry in (each for each in self.entries if each.user_id == user_id):
            steps.append((entry, skill, skill := rated_by_hand(skill, *entry[2:])))
        return steps

    def skill(self, user_id):
        return steps[-1][2] if (steps := self.career(user_id)) else NEWCOMER

    def some(self, count):
        return self.chance.sample(self.accounts + self.guests, count), self.chance.randrange(
            SCRIPTS
        )

    async def end(self, match_id, number, own_shares=(1,)):
        roster = await self.stage.roster(match_id)
        await Endings(self.database).end(roster, self.stage.rest_of(number, own_shares))

    async def alone(self):
        (user_id,), number = self.some(1)
        level, version = self.chance.choice(["normal", "expert"]), self.chance.choice([1, 2])
        match_id = await self.stage.begin(number, [user_id], level=level, bots=version)
        if self.chance.random() < 0.25:
            await self.stage.finish(match_id, leavers=[0])
            leads = LEFT
        else:
            await self.end(match_id, number)
            leads = leads_in(number, 0)
        self.entries.append(Entry(match_id, user_id, [None] * 3, leads, level, version))

    async def unrated(self):
        people, number = self.some(self.chance.choice([1, 1, 1, 2]))
        alone = [{"level": "easy"}, {"kind": Kind.PRACTICE}, {"ticket_id": new_id()}]
        terms = {"kind": Kind.FRIENDS} if people[1:] else self.chance.choice(alone)
        await self.end(await self.stage.begin(number, people, **terms), number, [1] * len(people))

    async def quick(self):
        people, number = self.some(self.chance.randint(2, 4))
        match_id, staying = (
            await self.stage.begin(number, people, Kind.QUICK),
            [*range(len(people))],
        )

        def rate(seats, present, leads_of, shares):
            skills = [self.skill(people[seat]) if seat in present else None for seat in range(4)]
            for seat in seats:
                met = skills[:seat] + skills[seat + 1 :]
                entry = Entry(match_id, people[seat], met, leads_of(seat))
                self.entries.append(entry._replace(may_rise=shares[seat] >= 0.75))

        if self.chance.random() < 0.4:
            leaver = self.chance.choice(staying)
            await self.stage.finish(match_id, leavers=[leaver])
            rate([leaver], staying, lambda _: LEFT, [1] * 4)
            staying.remove(leaver)
        if self.chance.random() < 0.15:
            await self.stage.finish(match_id, leavers=staying)
            rate(staying, staying, lambda _: LEFT, [1] * 4)
            return
        shares = [self.chance.choice([1, 1, 0.8, 0.7, 0.55, 0.45, 0.01]) for _ in people]
        await self.end(match_id, number, shares)
        present = [seat for seat in staying if shares[seat] >= 0.5]
        rate(
            staying,
            present,
            lambda seat: leads_in(number, seat) if seat in present else LEFT,
            shares,
        )

    async def sign_in(self):
        if self.chance.random() < 0.3:
            self.accounts.append(await self.stage.person())
        guest, account = self.guests.pop(0), self.accounts[-1]
        self.guests.append(await self.stage.person(is_guest=True))
        async with self.database.write(guest, account) as connection:
            await merge(connection, guest, account)
        own = {each.match_id for each in self.entries if each.user_id == account}
        self.entries = [
            each._replace(user_id=account) if each.user_id == guest else each
            for each in self.entries
            if each.user_id != guest or each.match_id not in own
        ]

    async def void(self):
        match_id = self.chance.choice(self.entries).match_id
        async with self.database.write() as connection:
            assert await holders_of(connection, match_id)
            await void_match(connection, match_id)
        self.entries = [each for each in self.entries if each.match_id != match_id]

    async def relist(self):
        account = self.chance.choice(self.accounts)
        self.unlisted ^= {account}
        async with self.database.write(account) as connection:
            await set_listed(connection, account, account not in self.unlisted)

    async def erase(self):
        account = self.accounts.pop(0)
        self.accounts.insert(0, await self.stage.person())
        async with self.database.write(account) as connection:
            await erase_account(connection, account)
        self.entries = [each for each in self.entries if each.user_id != account]

    async def fold(self):
        await fold_ties(self.database)

    async def check_records(self, stage):
        for user_id in self.accounts + self.guests:
            steps, (rating, changes) = self.career(user_id), await stage.record(user_id)
            assert [(c.match_id, c.place, c.rating, c.change) for c in changes] == [
                (e.match_id, 1 + sum(x < 0 for x in e.leads), round(b), round(b) - round(a))
                for e, (a, _), (b, _) in steps
            ]
            assert rating.model_dump() == {
                "rating": round(self.skill(user_id)[0]),
                "provisional": len(steps) < SETTLED,
                "matches": len(steps),
            }

    async def check_board(self, database):
        counts = Counter(each.user_id for each in self.entries)
        shown = [u for u in self.accounts if u not in self.unlisted and counts[u] >= SETTLED]
        order = sorted((-round(self.skill(user_id)[0]), user_id) for user_id in shown)
        expected = [
            {"rank": 1 + sum(other < value for other, _ in order), "rating": -value}
            | {"user_id": user_id, "username": f"p{user_id[-12:]}", "matches": counts[user_id]}
            for value, user_id in order
        ]
        me, offset = self.chance.choice(self.accounts), self.chance.randrange(4)
        own = next((each for each in expected if each["user_id"] == me), None)
        first = max(0, min(expected.index(own) - 1, len(expected) - 3)) if own else 0
        for more, start in (({"offset": offset}, offset), ({"around": "me"}, first)):
            async with database.snapshot() as connection:
                query, caller = PageQuery(limit=3, **more), Caller(me, "named", "")
                board = (await read_rating_board(connection, query, caller)).model_dump()
            assert board == {"entries": expected[start : start + 3], "total": len(shown), "me": own}
        return len(shown)


async def test_ratings_and_their_board_follow_from_the_results(
    database, new_database_url, tmp_path, monkeypatch
):
    monkeypatch.setattr("app.ranking.skill.PROVISIONAL_MATCHES", SETTLED)
    life = Life(database)
    life.accounts += [await life.stage.person() for _ in range(6)]
    life.guests += [await life.stage.person(is_guest=True) for _ in range(2)]
    rare = [life.unrated, life.sign_in, life.void, life.relist, life.fold]
    acts = [*[life.alone, life.quick] * 10, *rare * 4, life.unrated, life.unrated, life.erase] * 2
    life.chance.shuffle(acts)
    most_listed = 0
    for step, act in enumerate([life.quick, life.quick, *acts]):
        await act()
        most_listed = max(most_listed, await life.check_board(database))
        if step % 10 == 0:
            await life.check_records(life.stage)
    assert most_listed >= 5

    backup = sqlite_url(tmp_path / "backup.db")
    await transfer(parse_database_url(new_database_url), backup)
    copy = Database(backup)
    try:
        await life.check_records(Stage(copy))
        await life.check_board(copy)
    finally:
        await copy.close()
