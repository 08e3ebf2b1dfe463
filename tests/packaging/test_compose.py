"""compose.yaml as the real Compose reads it, which needs no engine."""

import ipaddress
import os
import shutil
import subprocess

import pytest
import yaml

from app.settings import Settings
from tests.support.services import ROOT, program

pytestmark = pytest.mark.slow

NEEDED = {"HEARTS_SECRET_KEY": "s" * 32, "POSTGRES_PASSWORD": "p@ss/word"}
INSIDE_THE_IMAGE = {"data_dir", "page_dir"}


def configured(folder, variables):
    shutil.copy(ROOT / "compose.yaml", folder)
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in variables.items()))
    has_plugin = subprocess.run("docker compose version", shell=True, capture_output=True)
    compose = [program("docker-compose")] if has_plugin.returncode else ["docker", "compose"]
    shell = {name: os.environ[name] for name in ("PATH", "HOME")}
    return yaml.safe_load(subprocess.check_output([*compose, "config"], cwd=folder, env=shell))


def test_every_setting_in_the_env_file_reaches_both_nodes(tmp_path):
    names = Settings.model_fields.keys() - INSIDE_THE_IMAGE
    chosen = {f"HEARTS_{name.upper()}": f"my-{name}" for name in names}
    services = configured(tmp_path, NEEDED | chosen)["services"]
    for node in ("node-1", "node-2"):
        assert {name: services[node]["environment"].get(name) for name in chosen} == chosen


def test_the_two_secrets_are_enough_for_a_stack(tmp_path, monkeypatch):
    stack = configured(tmp_path, NEEDED)
    node, postgres, proxy = (stack["services"][name] for name in ("node-1", "postgres", "proxy"))
    for name, value in node["environment"].items():
        monkeypatch.setenv(name, value or "")
    settings = Settings.from_environment()
    assert (settings.database.host, settings.trusted_proxies) == ("postgres", ["*"])
    assert node["environment"]["PGPASSWORD"] == postgres["environment"]["POSTGRES_PASSWORD"]
    assert [name for name, service in stack["services"].items() if "ports" in service] == ["proxy"]
    assert any("443" in str(port) and "udp" in str(port) for port in proxy["ports"])
    network = stack["networks"]["default"]
    assert network["enable_ipv6"]
    assert ipaddress.IPv6Network(network["ipam"]["config"][0]["subnet"]).is_private
