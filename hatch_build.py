"""Puts the built page and the migrations into the wheel, so that running it needs only Python."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

OLDEST_NODE = (20, 19)
# The build's tools are these, and npm leaves them out under NODE_ENV=production or `omit`.
WITH_TOOLS = ("--include=dev", "--include=optional")


class PageHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        clients = Path(self.root, "clients")
        npm = _npm()
        if not _is_installed(npm, clients):
            subprocess.run([npm, "ci", *WITH_TOOLS], cwd=clients, check=True)
        environment = os.environ | {"NODE_ENV": "production"}
        subprocess.run([npm, "run", "build"], cwd=clients, env=environment, check=True)
        build_data["artifacts"].append("/app/page/built")
        for script in Path(self.root, "migrations").rglob("*.py"):
            name = script.relative_to(self.root).as_posix()
            build_data["force_include"][str(script)] = f"app/{name}"


def _npm() -> str:
    node, npm = shutil.which("node"), shutil.which("npm")
    found = subprocess.check_output([node, "--version"], text=True) if node else "v0.0"
    if not npm or tuple(map(int, found[1:].split(".")[:2])) < OLDEST_NODE:
        oldest = ".".join(map(str, OLDEST_NODE))
        raise SystemExit(f"Building the page needs Node {oldest} or later, with npm.")
    return npm


def _is_installed(npm: str, clients: Path) -> bool:
    """An earlier try may have left some of the packages. npm writes its own list last."""
    listing = subprocess.run([npm, "ls", *WITH_TOOLS], cwd=clients, capture_output=True)
    return listing.returncode == 0 and (clients / "node_modules" / ".package-lock.json").exists()
