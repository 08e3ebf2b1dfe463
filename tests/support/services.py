"""Real PostgreSQL and Redis, each on a free loopback port."""

import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
# PostgreSQL refuses to run as root.
AS_USER = {"user": "nobody"} if os.geteuid() == 0 else {}


def free_port():
    """Below the range for outgoing connections, so that it is still free at a restart."""
    while True:
        port = 15_000 + secrets.randbelow(15_000)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
            return port


def wait_until(is_true, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not is_true():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.05)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def program(*names):
    """Debian keeps servers in sbin, and `make test` puts conda-forge's programs in .tools."""
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin", str(ROOT / ".tools/bin")])
    found = [each for name in names if (each := shutil.which(name, path=path))]
    assert found, f"{names[0]} is missing: run `make programs`"
    return found[0]


class Postgres:
    def __init__(self):
        initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        self.bin, self.port = Path(initdb).resolve().parent, free_port()
        self.folder = tempfile.mkdtemp(prefix="hearts-postgres-")
        if AS_USER:
            shutil.chown(self.folder, "nobody")
        options = ["-U", "hearts", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"]
        self._run("initdb", "-D", self.folder, *options).check_returncode()
        self.start()

    def start(self):
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", self.folder]
        self.process = subprocess.Popen(
            [self.bin / "postgres", "-D", self.folder, *options],
            stderr=subprocess.DEVNULL,
            cwd=self.folder,
            **AS_USER,
        )
        wait_until(lambda: self._ask("pg_isready").returncode == 0, "PostgreSQL")

    def stop(self):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)

    def new_database(self):
        name = f"hearts_{secrets.token_hex(4)}"
        self._ask("createdb", name).check_returncode()
        return f"postgresql://hearts@127.0.0.1:{self.port}/{name}"

    def dump(self, url, file):
        dumped = self._ask("pg_dump", "--no-owner", url)
        dumped.check_returncode()
        # Only some versions of psql know these lines.
        file.write_bytes(re.sub(rb"(?m)^(\\(un)?restrict |--).*\n", b"", dumped.stdout))

    def load(self, url, file):
        self._ask("psql", "-v", "ON_ERROR_STOP=1", url, input=file.read_bytes()).check_returncode()

    def _ask(self, program, *arguments, **how):
        address = ("-h", "127.0.0.1", "-p", str(self.port), "-U", "hearts")
        return self._run(program, *address, *arguments, **how)

    def _run(self, program, *arguments, **how):
        command = [self.bin / program, *arguments]
        return subprocess.run(command, capture_output=True, cwd=self.folder, **AS_USER, **how)


class Redis:
    def __init__(self, *options):
        self.port, self.options = free_port(), options
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", *self.options]
        self.process = subprocess.Popen(
            [program("redis-server", "valkey-server"), *options], stdout=subprocess.DEVNULL
        )
        wait_until(lambda: is_listening(self.port), "Redis")

    def stop(self):
        self.process.kill()
        self.process.wait()
