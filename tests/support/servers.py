"""A real `hearts serve`, in a process of its own."""

import os
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from sqlalchemy import inspect

from app.settings import parse_database_url, sqlite_url
from app.storage.database import Database
from tests.support.forked import Forked
from tests.support.services import free_port, wait_until

HEARTS = [sys.executable, "-m", "app"]
WITH_CHEAP_HASHES = """
from argon2 import PasswordHasher
from app.accounts import passwords
passwords._ARGON2 = PasswordHasher(1, 256, 1)
from app.cli import main
main()
"""


def environment(**settings):
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("HEARTS_")}
    return inherited | {f"HEARTS_{key.upper()}": str(value) for key, value in settings.items()}


def forked_hearts(*arguments, cwd=None, **settings):
    """Like `hearts`, with no input, and without its two seconds of imports."""
    with TemporaryDirectory() as name:
        words, outputs = list(map(str, arguments)), (Path(name, "out"), Path(name, "err"))
        code = Forked(words, environment(**settings), cwd or Path.cwd(), *outputs).wait(200)
        return subprocess.CompletedProcess(words, code, *(each.read_text() for each in outputs))


def hearts(*arguments, stdin=None, **settings):
    command = [*HEARTS, *map(str, arguments)]
    return subprocess.run(
        command,
        env=environment(**settings),
        input=stdin,
        capture_output=True,
        text=True,
        timeout=200,
    )


class Server:
    def __init__(self, folder, command=None, **settings):
        folder.mkdir(parents=True, exist_ok=True)
        self.settings = {"data_dir": folder / "data", "rate_limits": "off"} | settings
        self.command, self.port, self.folder = command, free_port(), folder
        self.url = f"http://127.0.0.1:{self.port}"
        self.file = self.settings["data_dir"] / "hearts.db"
        self._log = folder / "server.log"
        self.process, self.expects_tracebacks = None, False

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        assert self.expects_tracebacks or "Traceback" not in self.log, self.log[-3000:]

    @property
    def log(self):
        return self._log.read_text()

    def launch(self, program=None):
        arguments, settings = ["serve", "--port", str(self.port)], environment(**self.settings)
        with self._log.open("a") as log:
            if self.command:
                self.process = subprocess.Popen(
                    [*self.command, *arguments],
                    env=settings,
                    cwd=self.folder,
                    stdout=log,
                    stderr=log,
                )
            else:
                # The limits on sign-ins are about the time that hashes take, so those keep theirs.
                if self.settings["rate_limits"] == "off":
                    program = program or WITH_CHEAP_HASHES
                self.process = Forked(
                    arguments, settings, self.folder, self._log, self._log, program
                )

    def start(self):
        if not self.process:
            self.launch()
        wait_until(self.is_healthy, "the server")
        return self

    def is_healthy(self):
        assert self.process.poll() is None, self.log
        try:
            return self.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False

    def get(self, path, **options):
        return httpx.get(self.url + path, trust_env=False, verify=False, timeout=30, **options)

    def metric(self, name):
        lines = self.get("/metrics").text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(f"{name} "))

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
        self.process = None

    def run(self, *arguments):
        return forked_hearts(*arguments, cwd=self.folder, **self.settings)

    async def execute(self, *statements):
        """Runs SQL in one transaction, and gives the last statement's rows."""
        async with self.database() as database, database.write() as connection:
            for statement in statements:
                rows = await connection.exec_driver_sql(statement)
            return rows

    async def filled_tables(self):
        async with self.database() as database, database.read() as connection:
            names = await connection.run_sync(lambda sync: inspect(sync).get_table_names())
        return {name for name in names if await self.execute(f"SELECT 1 FROM {name} LIMIT 1")}

    @asynccontextmanager
    async def database(self, **options):
        url = self.settings.get("database_url")
        database = Database(parse_database_url(url) if url else sqlite_url(self.file), **options)
        try:
            yield database
        finally:
            await database.close()
