"""The wheel's hook, with the real npm, on a page whose one build tool is a local package."""

import json
import re
import subprocess

import pytest

from hatch_build import OLDEST_NODE, PageHook
from tests.packaging.test_dependencies import NPM_LOCK

pytestmark = pytest.mark.slow


def build(root):
    hook = PageHook(str(root), {}, None, None, str(root), "wheel")
    hook.initialize("standard", {"artifacts": [], "force_include": {}})


def test_a_build_for_production_completes_what_an_earlier_try_left(tmp_path, monkeypatch):
    clients = tmp_path / "clients"
    for name in ("tool", "library"):
        (clients / name).mkdir(parents=True)
        (clients / name / "package.json").write_text(json.dumps({"name": name, "version": "1.0.0"}))
    (clients / "tool/index.js").write_text(
        "require('fs').writeFileSync('page', process.env.NODE_ENV)"
    )
    package = {
        "scripts": {"build": "node node_modules/tool"},
        "dependencies": {"library": "file:library"},
        "devDependencies": {"tool": "file:tool"},
    }
    (clients / "package.json").write_text(json.dumps(package))
    (clients / ".npmrc").write_text("offline=true\naudit=false\nupdate-notifier=false\n")
    monkeypatch.setenv("NODE_ENV", "production")
    subprocess.run(["npm", "install"], cwd=clients, check=True)
    assert not (clients / "node_modules/tool").exists()
    build(tmp_path)
    assert (clients / "page").read_text() == "production"


def test_a_node_that_is_too_old_is_named(tmp_path, monkeypatch):
    (tmp_path / "node").write_text("#!/bin/sh\necho v20.18.3\n")
    (tmp_path / "node").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    with pytest.raises(SystemExit, match=r"needs Node 20\.19 or later"):
        build(tmp_path)


def test_no_package_needs_a_newer_node_than_is_asked_for():
    for package in NPM_LOCK.values():
        engines = package.get("engines")
        needs = engines.get("node", "") if isinstance(engines, dict) else ""
        floors = [re.search(r"(\d+)(?:\.(\d+))?", each) for each in needs.split("||")]
        versions = [[int(n) for n in floor.groups("0")] for floor in floors if floor]
        in_reach = [tuple(each) for each in versions if each[0] <= OLDEST_NODE[0]]
        assert not versions or (in_reach and max(in_reach) <= OLDEST_NODE), needs
