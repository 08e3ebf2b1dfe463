"""People and matches put straight into a database, as play would have left them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple, TypeVar

from app.auth.sessions import Sessions
from app.auth.users import add_user
from app.base.ids import new_id
from app.matches.finish import Ending, finish
from app.matches.kind import Kind
from app.matches.roster import Roster, read_roster
from app.matches.seating import Setup, make_match, sit_down
from app.matches.writer import Writer
from app.settings import parse_database_url
from app.storage.connection import Connection
from app.storage.database import Database
from app.storage.migrate import migrate
from benchmarks.crowd import a_few_at_once
from benchmarks.node import SECRET
from benchmarks.recordings import LEVEL, Recording
from benchmarks.rig import Rig
from benchmarks.wire import HOST

T = TypeVar("T")

A_TRANSACTION, TRANSACTIONS_AT_ONCE = 250, 3
TOKEN_SECONDS, TURN_SECONDS = 86_400, 600


class Person(NamedTuple):
    id: str
    username: str | None
    token: str
    refresh_token: str


class Prepared(NamedTuple):
    id: str
    people: Sequence[Person]
    recording: Recording


class Stock:
    def __init__(self, rig: Rig, database: Database) -> None:
        self.rig, self.database = rig, database
        self._sessions = Sessions(database, SECRET.encode(), TOKEN_SECONDS)

    async def people(self, count: int, *, have_accounts: bool = False) -> list[Person]:
        async def make(connection: Connection, _number: int) -> Person:
            user_id = new_id()
            name = user_id[-16:] if have_accounts else None
            await add_user(connection, user_id, username=name, name_key=name)
            tokens = await self._sessions.open(connection, user_id, name, HOST)
            return Person(user_id, name, tokens.access_token, str(tokens.refresh_token))

        return await self._in_bulk(make, count)

    async def matches(
        self, people: Sequence[Person], recorded: Callable[[int], Recording]
    ) -> list[Prepared]:
        """Seats the people in order. Someone who plays alone plays a ranked match."""
        humans = recorded(0).humans
        kind = Kind.FRIENDS if humans > 1 else Kind.RANKED

        async def make(connection: Connection, number: int) -> Prepared:
            recording = recorded(number)
            host, *friends = sitters = people[number * humans : (number + 1) * humans]
            setup = Setup(kind, LEVEL, humans, turn_seconds=TURN_SECONDS, seed=recording.seed)
            match_id = await make_match(connection, host.id, setup)
            for friend in friends:
                await sit_down(connection, await _roster(connection, match_id), friend.id)
            return Prepared(match_id, sitters, recording)

        matches = await self._in_bulk(make, len(people) // humans)
        await self._write_logs(matches)
        await self._analyze()
        return matches

    async def end(self, matches: Sequence[Prepared]) -> None:
        """For those that lack only their last row."""
        for match in matches:
            last = match.recording.last
            async with self.database.write() as connection:
                roster = await _roster(connection, match.id)
                await finish(connection, roster, ending=Ending(last.after, last.log))

    async def _in_bulk(
        self, make: Callable[[Connection, int], Awaitable[T]], count: int
    ) -> list[T]:
        parts = [range(count)[n : n + A_TRANSACTION] for n in range(0, count, A_TRANSACTION)]
        made: dict[int, T] = {}

        async def make_part(place: int) -> None:
            async with self.database.write() as connection:
                for number in parts[place]:
                    made[number] = await make(connection, number)

        await a_few_at_once(make_part, len(parts), TRANSACTIONS_AT_ONCE)
        return [made[number] for number in range(count)]

    async def _write_logs(self, matches: Sequence[Prepared]) -> None:
        """The matches take turns, so that each one's rows lie scattered as they would."""

        async def write(some: Sequence[Prepared]) -> None:
            writer = Writer(self.database)
            for turn in range(max((len(match.recording.rows) for match in some), default=0)):
                rows = ((m.id, row) for m in some for row in m.recording.rows[turn : turn + 1])
                await asyncio.gather(
                    *(writer.append(key, r.seq, r.log, r.checkpoint) for key, r in rows)
                )
            await writer.drain()

        step = TRANSACTIONS_AT_ONCE
        await asyncio.gather(*(write(matches[first::step]) for first in range(step)))

    async def _analyze(self) -> None:
        """PostgreSQL would otherwise do it in the middle of the measurement."""
        if self.rig.is_postgres:
            filled = "SELECT relname FROM pg_stat_user_tables WHERE pg_relation_size(relid) > 8192"
            async with self.rig.bare_connection() as connection:
                for (table,) in await connection.fetch(filled):
                    await connection.execute(f"VACUUM ANALYZE {table}")


@asynccontextmanager
async def empty_stock(rig: Rig) -> AsyncIterator[Stock]:
    """Nodes that are started with its `rig` serve what is put in it."""
    async with rig.emptied() as own:
        url = parse_database_url(str(own.database_url))
        await migrate(url)
        database = Database(url, patience=None)
        try:
            yield Stock(own, database)
        finally:
            await database.close()


async def _roster(connection: Connection, match_id: str) -> Roster:
    roster = await read_roster(connection, match_id)
    assert roster
    return roster
