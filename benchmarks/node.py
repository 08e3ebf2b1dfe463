"""A server under measurement, in a process of its own."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil


class Node(NamedTuple):
    url: str
    process: psutil.Process
    database_url: str | None
    """None for the floor."""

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


@contextmanager
def floor() -> Iterator[Node]:
    with _running(["benchmarks.floor"], {}) as node:
        yield node


@contextmanager
def server(database_url: str | None) -> Iterator[Node]:
    with TemporaryDirectory() as folder:
        settings = {
            "HEARTS_DATA_DIR": folder,
            "HEARTS_DATABASE_URL": database_url or f"sqlite:///{folder}/hearts.db",
            "HEARTS_RATE_LIMITS": "off",
            "HEARTS_LOG_LEVEL": "warning",
        }
        with _running(["app", "serve", "--port", "0"], settings) as node:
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
