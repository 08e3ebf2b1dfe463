"""The wheel, made from a git URL, installed afresh and run as the Dockerfile runs it."""

import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from hearts_client import Client
from tests.support.people import play_to_the_end
from tests.support.services import AS_USER, free_port, is_listening, wait_until

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def run(*command):
    # As many hosts set it for every build.
    environment = os.environ | {"NODE_ENV": "production"}
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)


def python_for_anyone():
    """Root's own Python may be in root's home, where no other user can reach it."""
    is_recent = "import sys; sys.exit(sys.version_info < (3, 11))"
    for python in (Path(sys.executable).resolve(), "/usr/bin/python3"):
        with suppress(OSError, subprocess.CalledProcessError):
            subprocess.run([python, "-c", is_recent], check=True, **AS_USER)
            return python
    return pytest.skip("no Python 3.11 here can be run by an unprivileged user")


def install(folder):
    source = f"git+{ROOT.as_uri()}" if (ROOT / ".git").exists() else ROOT
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, source)
    run(python_for_anyone(), "-m", "venv", "--without-pip", folder / "venv")
    pip = (sys.executable, "-m", "pip", "--python", folder / "venv/bin/python")
    run(*pip, "install", "--no-compile", "-c", ROOT / "requirements.txt", *folder.glob("*.whl"))


def serve(folder, port):
    dockerfile = (ROOT / "Dockerfile").read_text().replace("8000", str(port))
    commands = re.findall(r"CMD (\[.*\])", dockerfile.replace("0.0.0.0", "127.0.0.1"))
    health_check, command = map(json.loads, commands)
    (folder / "data").mkdir()
    (folder / "data").chmod(0o777)
    environment = {"PATH": str(folder / "venv/bin"), "HEARTS_DATA_DIR": str(folder / "data")}
    how = {"env": environment, "cwd": folder / "data", **AS_USER}

    def is_healthy():
        return subprocess.run(health_check, capture_output=True, **how).returncode == 0

    assert not is_healthy()
    run_in_venv = [folder / "venv/bin/python", "-c", "import hearts_client"]
    subprocess.run(run_in_venv, check=True, **how)
    return subprocess.Popen(command, **how), is_healthy


async def test_the_installed_server_has_its_page_and_migrations_and_needs_no_privilege():
    with tempfile.TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        run("chmod", "755", name)
        install(folder)
        server, is_healthy = serve(folder, port)
        try:
            wait_until(lambda: is_listening(port) and is_healthy(), "the installed server")
            url = f"http://127.0.0.1:{port}"
            async with httpx.AsyncClient(base_url=url, trust_env=False) as http:
                script = re.search(r'src="\.(/assets/[^"]+)"', (await http.get("/")).text)[1]
                for path in (script, "/sw.js", "/docs", "/docs/swagger-ui-bundle.js"):
                    assert (await http.get(path)).status_code == 200
            async with Client(url) as client:
                await client.guest()
                match = await client.create_match("expert")
                await play_to_the_end(client, match.id)
                assert (await client.call("GET", f"/matches/{match.id}/review"))["hands"]
        finally:
            server.kill()
            server.wait()
