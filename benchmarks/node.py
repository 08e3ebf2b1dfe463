"""A server under measurement, in a process of its own."""

import os
import random
import re
import secrets
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from benchmarks.rig import Rig
from benchmarks.wire import HOST

SECRET = secrets.token_hex(32)
STOP_SECONDS = 30


class Node(NamedTuple):
    url: str
    process: psutil.Process
    database_url: str | None
    """None for the floor."""

    @property
    def port(self) -> int:
        return int(self.url.rpartition(":")[2])

    @property
    def cpu_seconds(self) -> float:
        used = self.process.cpu_times()
        return used.user + used.system

    @property
    def kib(self) -> float:
        return self.process.memory_info().rss / 1024

    @property
    def peak_kib(self) -> float:
        """Only Linux keeps this. Elsewhere it is the size now."""
        status = Path(f"/proc/{self.process.pid}/status")
        found = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
        return float(found[1]) if found else self.kib

    def stop(self) -> None:
        """As a deployment does: it asks first."""
        self.process.terminate()
        if psutil.wait_procs([self.process], STOP_SECONDS)[1]:
            self.process.kill()
            self.process.wait()


def steady_port() -> int:
    """Below the range for outgoing connections, so that it is still free at a restart."""
    while True:
        port = random.randrange(15_000, 30_000)
        with socket.socket() as probe, suppress(OSError):
            probe.bind((HOST, port))
            return port


@contextmanager
def floor(port: int = 0) -> Iterator[Node]:
    with _running(["benchmarks.floor", str(port)], {}) as node:
        yield node


@contextmanager
def server(rig: Rig, port: int = 0) -> Iterator[Node]:
    with TemporaryDirectory() as folder:
        settings = {
            "HEARTS_DATA_DIR": folder,
            "HEARTS_DATABASE_URL": rig.database_url or f"sqlite:///{folder}/hearts.db",
            "HEARTS_REDIS_URL": rig.redis_url or "",
            "HEARTS_SECRET_KEY": SECRET,
            "HEARTS_RATE_LIMITS": "off",
            "HEARTS_LOG_LEVEL": "warning",
        }
        with _running(["app", "serve", "--port", str(port)], settings) as node:
            yield node


@contextmanager
def _running(arguments: list[str], settings: dict[str, str]) -> Iterator[Node]:
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("HEARTS_")}
    command = [sys.executable, "-m", *arguments]
    with subprocess.Popen(
        command, env=inherited | settings, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            announcement = process.stdout.readline() if process.stdout else ""
            if not announcement:
                raise SystemExit("The server did not start.")
            url = announcement.split()[-1]
            yield Node(url, psutil.Process(process.pid), settings.get("HEARTS_DATABASE_URL"))
        finally:
            process.kill()
