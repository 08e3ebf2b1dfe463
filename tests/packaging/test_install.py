"""The wheel, made from the last commit, installed apart and run as the Dockerfile runs it."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import suppress
from importlib.metadata import distribution, distributions
from pathlib import Path

import httpx
import pytest
from packaging.requirements import Requirement

from hearts_client import Client
from tests.support.people import play_to_the_end
from tests.support.services import AS_USER, free_port, is_listening, wait_until

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def run(*command):
    # As many hosts set NODE_ENV for every build. A PYTHONPATH could hide what is missing.
    environment = os.environ | {"NODE_ENV": "production", "PYTHONPATH": ""}
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)


def python_for_anyone():
    """Root's own Python may be in root's home, where no other user can reach it."""
    is_recent = "import sys; sys.exit(sys.version_info < (3, 11))"
    for python in (Path(sys.executable).resolve(), "/usr/bin/python3"):
        with suppress(OSError, subprocess.CalledProcessError):
            subprocess.run([python, "-c", is_recent], check=True, **AS_USER)
            return python
    return pytest.skip("no Python 3.11 here can be run by an unprivileged user")


def fresh_source(folder):
    """The last commit. `make` has run `npm ci`, and test_build_hook.py covers the hook's own."""
    if not (ROOT / ".git").exists():
        return ROOT
    run("git", "clone", "--quiet", ROOT, folder)
    for packages in [*ROOT.glob("clients/node_modules"), *ROOT.glob("clients/*/node_modules")]:
        # Vite's files come and go while the page's tests run.
        kept = [each for each in packages.iterdir() if not each.name.startswith(".vite")]
        (copy := folder / packages.relative_to(ROOT)).mkdir()
        if kept:
            run("cp", "-pRP", *kept, copy)
    return folder


def needs_of(package, extras=()):
    """Every installed distribution that its metadata asks for, at any depth."""
    for need in map(Requirement, package.requires or []):
        if not need.marker or any(need.marker.evaluate({"extra": x}) for x in ("", *extras)):
            yield (found := distribution(need.name))
            yield from needs_of(found, need.extras)


def copy_dependencies(wheel, venv):
    """Those that the wheel declares, and no others. pip then fetches only what is still missing."""
    (package,) = distributions(path=[str(wheel)])
    needs = {each.name: each for each in needs_of(package)}.values()
    tops = {each.locate_file(file.parts[0]) for each in needs for file in each.files}
    # Compiled modules are of no use to another version of Python.
    for site in venv.glob(f"lib/python{sysconfig.get_python_version()}/site-packages"):
        run("cp", "-pR", *(top for top in tops if top.name != ".."), site)
        run("chmod", "-R", "a+rX", site)


def install(folder):
    pip, source = (sys.executable, "-m", "pip"), fresh_source(folder / "source")
    build = ("wheel", "--no-deps", "--no-build-isolation", "--check-build-dependencies")
    run(*pip, *build, "--wheel-dir", folder, source)
    (wheel,) = folder.glob("*.whl")
    run(python_for_anyone(), "-m", "venv", "--without-pip", folder / "venv")
    copy_dependencies(wheel, folder / "venv")
    pins = ROOT / "requirements.txt"
    run(*pip, "--python", folder / "venv/bin/python", "install", "--no-compile", "-c", pins, wheel)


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
                previews = ("/daily", "/preview.png", "/onward.js")
                for path in (script, "/sw.js", "/docs", "/docs/swagger-ui-bundle.js", *previews):
                    assert (await http.get(path)).status_code == 200
            async with Client(url) as client:
                await client.guest()
                match = await client.create_match("expert")
                await play_to_the_end(client, match.id)
                assert (await client.call("GET", f"/matches/{match.id}/review"))["hands"]
        finally:
            server.kill()
            server.wait()
