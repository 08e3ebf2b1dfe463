"""Whether a rush of one kind of work, or a lock that it waits for, holds up others' moves."""

import asyncio
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Iterable, Sequence
from typing import NamedTuple

from app.matches.roster import locked_roster
from app.storage.locks import lock
from benchmarks.bystanders import (
    Bystanders,
    Watched,
    all_at_once,
    bystanders_at,
    bystanders_matches,
    describe,
)
from benchmarks.hall import Hall, hall_at
from benchmarks.node import Node, server
from benchmarks.prepared import Person, Prepared, Stock, empty_stock
from benchmarks.recordings import LEVEL, before_last_card
from benchmarks.report import Result, not_measured
from benchmarks.rig import Rig
from benchmarks.wire import Answer, call

TAPS, ENDINGS, REGISTRATIONS = 500, 500, 300
WAITERS, HELD_SECONDS = 12, 5


class _Hold(NamedTuple):
    what: str
    names: Sequence[str]
    rows: Sequence[Prepared]
    requests: Sequence[Awaitable[Answer]]
    endings: Sequence[Prepared]


async def rushes(rig: Rig) -> AsyncIterator[Result]:
    async with empty_stock(rig) as stock:
        tappers = await stock.people(rig.scaled(TAPS))
        ending = await _about_to_end(stock, rig.scaled(ENDINGS))
        # Before the node starts, or SQLite's lock would keep it from starting.
        playing = await bystanders_matches(stock)
        with server(stock.rig) as node:
            async with bystanders_at(node, rig, playing) as bystanders:
                taps = [_tap_quick_match(node, person) for person in tappers]
                for result in await _rush(bystanders, f"{len(taps)} tap quick match", taps):
                    yield result
                async with hall_at(node, rig, ending) as hall:
                    watched = await bystanders.watch(hall.play_out())
                what, errors = f"{len(ending)} matches end", hall.describe_troubles()
                for result in _rush_results(bystanders, what, watched, hall.troubles, errors):
                    yield result
                forms = [_register(node) for _ in range(rig.scaled(REGISTRATIONS))]
                for result in await _rush(bystanders, f"{len(forms)} register", forms):
                    yield result
            if not rig.is_postgres:
                reason = "SQLite has one lock, the file's, which moves need too"
                yield not_measured("Slowest move while a lock is held", reason)
                return
            holds, playing = await _holds(node, stock), await bystanders_matches(stock)
            async with bystanders_at(node, rig, playing) as bystanders:
                for hold in holds:
                    yield await _watch_hold(node, stock, bystanders, hold)


async def _rush(
    bystanders: Bystanders, what: str, calls: Iterable[Awaitable[Answer]]
) -> list[Result]:
    failures: Counter[str] = Counter()
    watched = await bystanders.watch(all_at_once(calls, failures))
    return _rush_results(bystanders, what, watched, failures.total(), describe(failures))


def _rush_results(
    bystanders: Bystanders, what: str, watched: Watched, failed: int, errors: str
) -> list[Result]:
    target, basis = bystanders.target_ms, f"{errors}; over in {watched.seconds:.1f} s"
    return [
        Result(f"Bystanders' p99 while {what}", watched.p99_ms, "ms", target, watched.story),
        Result(f"Errors of their own while {what}", failed, "errors", 0, basis),
    ]


async def _holds(node: Node, stock: Stock) -> list[_Hold]:
    """With a dozen users or matches, the waiters are more than a node has connections."""
    owned, rowed, ledgered = [await _about_to_end(stock, WAITERS) for _ in range(3)]
    owners = [match.people[0] for match in owned]
    taps = [_tap_quick_match(node, person) for person in await stock.people(WAITERS)]
    starts = [
        call(node.port, f"POST /api/v1/matches/{m.id}/start", m.people[0].token) for m in rowed
    ]
    leaves = [
        call(node.port, f"DELETE /api/v1/matches/{match.id}", match.people[0].token)
        for match in await _about_to_end(stock, WAITERS)
    ]
    makes = [_make_match(node, owner) for owner in owners]
    return [
        _Hold("users' locks are", [owner.id for owner in owners], [], makes, owned),
        _Hold("the quick-match lock is", ["quick"], [], taps, []),
        # No node should ask for it: it is the lock that all results once shared.
        _Hold("the ledger lock is", ["ledger"], [], leaves, ledgered),
        _Hold("matches' rows are", [], rowed, starts, rowed),
    ]


async def _watch_hold(node: Node, stock: Stock, bystanders: Bystanders, hold: _Hold) -> Result:
    failures: Counter[str] = Counter()

    async def hold_and_wait(hall: Hall) -> None:
        async with stock.database.write() as connection:
            await lock(connection, hold.names)
            for match in hold.rows:
                await locked_roster(connection, match.id)
            waiting = asyncio.gather(all_at_once(hold.requests, failures), hall.play_out())
            await asyncio.sleep(HELD_SECONDS * stock.rig.tempo)
        await waiting

    async with hall_at(node, stock.rig, hold.endings) as hall:
        watched = await bystanders.watch(hold_and_wait(hall))
    basis = (
        f"p99 {watched.p99_ms:,.1f} ms, {watched.story}; "
        f"requests: {describe(failures)}; endings: {hall.describe_troubles()}"
    )
    measure = f"Slowest move while {hold.what} held"
    return Result(measure, watched.slowest_ms, "ms", bystanders.target_ms, basis)


async def _about_to_end(stock: Stock, count: int) -> list[Prepared]:
    return await stock.matches(await stock.people(count, have_accounts=True), before_last_card)


def _tap_quick_match(node: Node, person: Person) -> Awaitable[Answer]:
    return call(node.port, "POST /api/v1/matches/quick", person.token, key=secrets.token_hex(16))


def _make_match(node: Node, person: Person) -> Awaitable[Answer]:
    return call(node.port, "POST /api/v1/matches", person.token, {"difficulty": LEVEL})


def _register(node: Node) -> Awaitable[Answer]:
    form = {"username": f"pupil {secrets.token_hex(8)}", "password": secrets.token_hex(8)}
    return call(node.port, "POST /api/v1/auth/register", body=form)
