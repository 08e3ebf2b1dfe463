import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest

from hearts_client import ClosedError, RefusedError
from tests.support.people import make_a_move
from tests.support.servers import Server

README = Path(__file__).parents[2] / "README.md"


def test_the_readmes_script_plays_a_match(server):
    script = re.search(r"```python\n(.*?)```", README.read_text(), re.DOTALL)[1]
    command = [sys.executable, "-c", script.replace("http://127.0.0.1:8000", server.url)]
    printed = subprocess.check_output(command, text=True, timeout=100)
    assert max(map(int, re.findall(r"\d+", printed))) >= 100


async def test_a_refusal_and_a_takeover_are_typed_errors(server, guest):
    client = await guest(server)
    match = await client.create_match("easy")
    async with client.table(match.id) as table:
        with pytest.raises(RefusedError, match="not_your_turn"):
            await table.play(table.view.hand[0])
        async with client.table(match.id):
            with pytest.raises(ClosedError, match="4409"):
                await make_a_move(table)


async def test_a_table_carries_on_through_a_restart(tmp_path, guest):
    with Server(tmp_path) as server:
        client = await guest(server)
        async with client.table((await client.create_match("easy")).id) as table:
            await make_a_move(table)
            server.kill()
            await asyncio.gather(make_a_move(table), asyncio.to_thread(server.start))
            assert len(table.view.hand) == 12
