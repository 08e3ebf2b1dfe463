"""Many tables of four people, where every move is told to four sockets."""

from collections.abc import AsyncIterator
from statistics import median
from time import perf_counter

from app.matches.log import read_log
from benchmarks.crowd import p99
from benchmarks.hall import Table, hall_at, seconds_until
from benchmarks.node import server
from benchmarks.phone import ANSWER_SECONDS
from benchmarks.prepared import empty_stock
from benchmarks.recordings import among_friends
from benchmarks.report import Result
from benchmarks.rig import Rig

TABLES, PAUSE_SECONDS, MOVES = 2500, 2, 12


async def friends(rig: Rig) -> AsyncIterator[Result]:
    count, pause = rig.scaled(TABLES), PAUSE_SECONDS * rig.tempo
    async with empty_stock(rig) as stock:
        matches = await stock.matches(await stock.people(4 * count), among_friends)
        with server(stock.rig) as node:
            async with hall_at(node, rig, matches) as hall:
                began, cpu_before = perf_counter(), node.cpu_seconds
                hall.stroll(pause, MOVES * pause)
                waits = await hall.waits(began, perf_counter() + MOVES * pause)
                busy = (node.cpu_seconds - cpu_before) / (perf_counter() - began)
                await seconds_until(lambda: all(map(_is_told, hall.tables)), ANSWER_SECONDS)
        async with stock.database.read() as connection:
            stored = [len(await read_log(connection, match.id)) for match in matches]
    lost = sum(
        not _is_told(table) or seq != _answered_seq(table)
        for table, seq in zip(hall.tables, stored, strict=True)
    )
    where = f"{count:,} tables of four"
    yield Result(f"Errors, {where}", hall.troubles, "errors", 0, hall.describe_troubles())
    yield Result(f"Tables that lost a move, {where}", lost, "tables", 0, f"{len(waits):,} moves")
    basis = f"median {median(waits) * 1000:.1f} ms, {busy:.0%} of a core; the aim is 100 ms"
    yield Result(f"99% answered within, {where}", p99(waits) * 1000, "ms", None, basis)


def _answered_seq(table: Table) -> int:
    return table.match.recording.seq + len(table.timed)


def _is_told(table: Table) -> bool:
    return all(phone.seq == _answered_seq(table) for phone in table.phones)
