"""Puts the built page and the migrations into the wheel, so that running it needs only Python."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

OLDEST_NODE = 20


class PageHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        web = Path(self.root, "clients", "web")
        npm = _npm()
        if not (web / "node_modules").is_dir():
            subprocess.run([npm, "ci"], cwd=web, check=True)
        subprocess.run([npm, "run", "build"], cwd=web, check=True)
        build_data["artifacts"].append("/app/page/built")
        for script in Path(self.root, "migrations").rglob("*.py"):
            name = script.relative_to(self.root).as_posix()
            build_data["force_include"][str(script)] = f"app/{name}"


def _npm() -> str:
    node, npm = shutil.which("node"), shutil.which("npm")
    found = subprocess.check_output([node, "--version"], text=True).strip() if node else "v0"
    if not npm or int(found[1:].split(".")[0]) < OLDEST_NODE:
        raise SystemExit(f"Building the page needs Node {OLDEST_NODE} or later, with npm.")
    return npm
