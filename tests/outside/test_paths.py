"""Files as operators have them: with spaces, with backslashes, or left by a server that died."""

import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from app.bots.arena.contestant import ArenaError
from app.bots.arena.duel import Duel
from app.bots.arena.entries import contestant
from tests.support.servers import Server
from tests.support.services import ROOT


def test_windows_gets_the_command_line_as_it_was_typed(monkeypatch):
    def start(arguments, **_):
        started.append(arguments)
        raise FileNotFoundError(2, "No such file")

    started, command = [], r'C:\bots\new.exe --weights "\\share\my bots\w.npz"'
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(subprocess, "Popen", start)
    with pytest.raises(ArenaError) as refusal:
        contestant(command)
    assert started == [command]
    assert command in str(refusal.value)


@pytest.mark.slow
def test_a_contestants_path_needs_no_quoting(tmp_path):
    program, weights = tmp_path / r"Dara's new\bot", tmp_path / "my weights.bin"
    program.write_text(f"#!/bin/sh\nexec '{sys.executable}' -m app bot --level expert\n")
    program.chmod(0o755)
    shutil.copy(ROOT / "app/bots/v2/expert/weights-2.bin", weights)
    with closing(contestant(str(program))) as outside:
        duel = Duel(outside, contestant(str(weights)), whole_matches=False).play(2, "paths")
    assert duel.lead.mean == 0


async def test_a_killed_servers_own_file_is_restored_with_its_last_commits(tmp_path, member):
    with Server(tmp_path / "old") as old:
        await member(old, "Dara")
    new = Server(tmp_path / "new")
    assert new.run("restore", old.file).returncode == 0
    assert await new.execute("SELECT count(*) FROM users") == [(1,)]
