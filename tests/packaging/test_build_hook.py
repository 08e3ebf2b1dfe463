"""The wheel's hook, with the real npm, on a page whose one build tool is a local package."""

import json
import subprocess

import pytest

from hatch_build import OLDEST_NODE, PageHook
from tests.packaging.test_dependencies import NPM_LOCK

pytestmark = pytest.mark.slow


def build(root):
    hook = PageHook(str(root), {}, None, None, str(root), "wheel")
    hook.initialize("standard", {"artifacts": [], "force_include": {}})


def test_a_build_for_production_completes_what_an_earlier_try_left(tmp_path, monkeypatch):
    web = tmp_path / "clients/web"
    for name in ("tool", "library"):
        (web / name).mkdir(parents=True)
        (web / name / "package.json").write_text(json.dumps({"name": name, "version": "1.0.0"}))
    (web / "tool/index.js").write_text("require('fs').writeFileSync('page', process.env.NODE_ENV)")
    package = {
        "scripts": {"build": "node node_modules/tool"},
        "dependencies": {"library": "file:library"},
        "devDependencies": {"tool": "file:tool"},
    }
    (web / "package.json").write_text(json.dumps(package))
    (web / ".npmrc").write_text("offline=true\naudit=false\nupdate-notifier=false\n")
    monkeypatch.setenv("NODE_ENV", "production")
    subprocess.run(["npm", "install"], cwd=web, check=True)
    assert not (web / "node_modules/tool").exists()
    build(tmp_path)
    assert (web / "page").read_text() == "production"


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
        floors = [each.strip(" ^>=v").replace("x", "0") for each in needs.split("||")]
        versions = [
            [int(n) for n in each.split()[0].split(".")[:2]] for each in floors if each.strip("*")
        ]
        in_reach = [tuple(each) for each in versions if each[0] <= OLDEST_NODE[0]]
        assert not versions or (in_reach and max(in_reach) <= OLDEST_NODE), needs
