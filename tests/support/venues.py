"""A server of one node or several, and ways to set the scene at its shared tables."""

from contextlib import asynccontextmanager
from itertools import cycle

from tests.support.people import eventually, wire

SECOND = 1_000_000
"""In the database's microseconds."""


class Venue:
    """Each new person comes in by the next node."""

    def __init__(self, nodes, guest, member):
        self.nodes, self._doors, self._guest, self._member = nodes, cycle(nodes), guest, member

    async def guests(self, count):
        return [await self._guest(next(self._doors)) for _ in range(count)]

    async def member(self):
        return await self._member(next(self._doors))


async def sit_earlier(server, match, seat, seconds):
    """For a seat that has no socket."""
    shift = ", ".join(f"{name} = {name} - {seconds * SECOND}" for name in ("seated_at", "gone_at"))
    await server.execute(
        f"UPDATE seats SET {shift} WHERE match_id = '{match.id}' AND seat = {seat}"
    )


async def until_gone(client, match, seat):
    """Until the client's node knows that the seat has no socket."""

    async def is_gone():
        return not (await client.match(match.id)).players[seat].connected

    await eventually(is_gone)


@asynccontextmanager
async def visit(client, match, *watchers):
    """A socket that, once it has closed, the nodes of the client and the watchers know is gone."""
    seat = (await client.match(match.id)).seat
    async with wire(client, match.id) as table:
        yield table
    for watcher in (client, *watchers):
        await until_gone(watcher, match, seat)


async def history(client):
    return (await client.call("GET", "/me/history"))["results"]
