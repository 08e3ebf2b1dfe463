"""How fast matches can end, and whether the leaderboards are exact afterwards."""

import asyncio
import random
import sqlite3
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, closing
from itertools import count
from time import perf_counter

from sqlalchemy import make_url

from app.hearts.seats import SOUTH
from benchmarks.crowd import a_few_at_once
from benchmarks.hall import hall_at
from benchmarks.node import Node, server
from benchmarks.prepared import Prepared, empty_stock
from benchmarks.recordings import before_last_card
from benchmarks.report import Result
from benchmarks.rig import Rig
from benchmarks.wire import call

MATCHES, MATCHES_AN_ACCOUNT, AT_ONCE = 1500, 2, 100
BARE_SECONDS, BARE_CONNECTIONS = 2, 10
POINTS_A_WIN, PAGE = 30, 100
_BARE_TABLE = "CREATE TABLE IF NOT EXISTS bare (id bigint PRIMARY KEY, note text)"

_ids = count()


async def results(rig: Rig) -> AsyncIterator[Result]:
    total = rig.scaled(MATCHES)
    bare_rate = _bare_on_postgres if rig.is_postgres else _bare_on_sqlite
    async with empty_stock(rig) as stock:
        accounts = await stock.people(total // MATCHES_AN_ACCOUNT, have_accounts=True)
        players = random.Random(1).choices(accounts, k=total)
        matches = await stock.matches(players, before_last_card)
        with server(stock.rig) as node:
            async with hall_at(node, rig, matches) as hall:
                before, began = await bare_rate(stock.rig), perf_counter()
                cpu_before = node.cpu_seconds
                await a_few_at_once(lambda number: hall.tables[number].play_out(), total, AT_ONCE)
                rate, cpu = total / (perf_counter() - began), node.cpu_seconds - cpu_before
                wrong = await _wrong_entries(node, matches)
                bare = (before + await bare_rate(stock.rig)) / 2
    basis = (
        f"{rate:,.0f} a second, bare {bare:,.0f}; {cpu / total * 1000:.1f} ms of the node's CPU "
        f"each; {hall.describe_troubles()}"
    )
    target = 0.1 if rig.is_postgres else None
    yield Result("Results a second", rate / bare, "of bare commits", target, basis, is_floor=True)
    wins = sum(match.recording.last.after.winner == SOUTH for match in matches)
    basis = f"{total:,} results of {len(accounts):,} accounts, {wins:,} wins"
    yield Result("Wrong leaderboard entries after them", wrong, "entries", 0, basis)


async def _bare_on_postgres(rig: Rig) -> float:
    async def commit_until(place: int) -> int:
        connection, commits = connections[place], 0
        while not commits or perf_counter() < began + BARE_SECONDS * rig.tempo:
            async with connection.transaction():
                await connection.execute("INSERT INTO bare VALUES ($1, 'result')", next(_ids))
            commits += 1
        return commits

    async with AsyncExitStack() as stack:
        connections = [
            await stack.enter_async_context(rig.bare_connection()) for _ in range(BARE_CONNECTIONS)
        ]
        await connections[0].execute(_BARE_TABLE)
        began = perf_counter()
        commits = await asyncio.gather(*map(commit_until, range(BARE_CONNECTIONS)))
        return sum(commits) / (perf_counter() - began)


async def _bare_on_sqlite(rig: Rig) -> float:
    """In a file beside the node's, and as durable."""
    path = f"{make_url(str(rig.database_url)).database}.bare"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; {_BARE_TABLE}")
        began, commits = perf_counter(), 0
        while not commits or perf_counter() < began + BARE_SECONDS * rig.tempo:
            with connection:
                connection.execute("INSERT INTO bare VALUES (?, 'result')", [next(_ids)])
            commits += 1
        return commits / (perf_counter() - began)


async def _wrong_entries(node: Node, matches: Sequence[Prepared]) -> int:
    """Compares two whole boards with what the recordings must come to."""
    totals: defaultdict[str | None, list[int]] = defaultdict(list)
    for match in matches:
        if match.recording.last.after.winner == SOUTH:
            totals[match.people[0].username].append(match.recording.last.after.totals[SOUTH])
    wrong = 0
    for sort in ("points", "best"):
        values = {name: min(won) if sort == "best" else -len(won) for name, won in totals.items()}
        ordered = sorted(values.values())
        expected = {
            (ordered.index(values[name]) + 1, name, len(won) * POINTS_A_WIN, len(won), min(won))
            for name, won in totals.items()
        }
        shown = []
        for offset in range(0, len(expected) + 1, PAGE):
            route = f"GET /api/v1/leaderboard?sort={sort}&limit={PAGE}&offset={offset}"
            page = (await call(node.port, route)).json()
            wrong += page["total"] != len(expected)
            shown += page["entries"]
        fields = ("rank", "username", "points", "wins", "best")
        wrong += len(expected ^ {tuple(entry[field] for field in fields) for entry in shown})
    return wrong
