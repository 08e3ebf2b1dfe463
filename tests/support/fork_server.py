"""Forks processes for the JavaScript tests: `python -m tests.support.fork_server SOCKET`.

A connection sends the arguments of `Forked` as a line of JSON. It is told the process's id, and
later its exit code. The process is killed if the connection ends first, and all of them when this
program's input does.
"""

import asyncio
import json
import sys
from pathlib import Path

from tests.support.forked import Forked


async def fork(reader, writer):
    order = json.loads(await reader.readline())
    process = Forked(**order | {name: Path(order[name]) for name in ("stdout", "stderr")})
    writer.write(b"%d\n" % process.pid)
    hung_up = asyncio.ensure_future(reader.read())
    try:
        await asyncio.wait([hung_up, readable(process.sentinel)], return_when="FIRST_COMPLETED")
    finally:
        asyncio.get_running_loop().remove_reader(process.sentinel)
        if process.poll() is None:
            process.kill()
    writer.write(b"%d\n" % process.wait())
    writer.close()


def readable(file):
    loop = asyncio.get_running_loop()
    ready = loop.create_future()
    loop.add_reader(file, lambda: ready.done() or ready.set_result(None))
    return ready


async def serve(path):
    await asyncio.start_unix_server(fork, path)
    print("ready", flush=True)
    await readable(sys.stdin)


if __name__ == "__main__":
    asyncio.run(serve(sys.argv[1]))
