"""The client as a package of its own."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import app
import hearts_client

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "clients/python"


def test_it_has_the_servers_version_and_asks_for_no_other_dependencies():
    own, servers = (
        tomllib.loads((each / "pyproject.toml").read_text())["project"] for each in (FOLDER, ROOT)
    )
    assert hearts_client.__version__ == app.__version__
    assert own["requires-python"] == servers["requires-python"]
    assert set(own["dependencies"]) < set(servers["dependencies"])


@pytest.mark.slow
def test_a_copy_of_its_folder_installs_and_its_readme_plays_a_match(server, tmp_path):
    copy, python = shutil.copytree(FOLDER, tmp_path / "copy"), tmp_path / "venv/bin/python"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    # This environment has hatchling already, and fetching it again would take most of the time.
    build = ["wheel", "--no-deps", "--no-build-isolation", "--check-build-dependencies", copy]
    subprocess.run([*pip, *build], check=True, cwd=tmp_path)
    install = ["install", "--no-compile", "-c", ROOT / "requirements.txt", *tmp_path.glob("*.whl")]
    subprocess.run([*pip, "--python", python, *install], check=True)

    (installed,) = tmp_path.glob("venv/lib/*/site-packages")
    assert (installed / "hearts_client/py.typed").exists()
    assert (installed / f"hearts_client-{app.__version__}.dist-info").exists()
    assert not {"app", "fastapi", "numpy"} & {each.name for each in installed.iterdir()}
    script = re.search(r"```python\n(.*?)```", (copy / "README.md").read_text(), re.DOTALL)[1]
    command = [python, "-I", "-c", script.replace("http://127.0.0.1:8000", server.url)]
    printed = subprocess.check_output(command, text=True, timeout=100, env={})
    assert max(map(int, re.findall(r"\d+", printed))) >= 100
