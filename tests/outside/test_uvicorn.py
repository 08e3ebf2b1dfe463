"""`app/server` extends classes that uvicorn does not publish, and may change at any release."""

import inspect
import tomllib
from importlib.metadata import version

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from app.server import header_limit, header_timeout, proxies, serving, upgrades
from tests.support.services import ROOT


@pytest.mark.parametrize(
    ("ours", "hooks"),
    [
        (header_timeout.HeaderTimeoutProtocol, "on_headers_complete on_response_complete"),
        (upgrades.UpgradeProtocol, "_should_upgrade"),
        (header_limit.HeaderLimitProtocol, "on_body"),
        (header_limit._PipelineFlow, "resume_reading"),
        (proxies._Proxies, "get_trusted_client_address"),
        (serving._Server, "on_tick shutdown"),
    ],
)
def test_uvicorn_still_has_the_hooks(ours, hooks):
    theirs = next(each for each in ours.__mro__ if each.__module__.startswith("uvicorn"))
    for hook in hooks.split():
        overriding, overridden = (inspect.signature(vars(each)[hook]) for each in (ours, theirs))
        assert list(overriding.parameters) == list(overridden.parameters)


def test_only_the_tested_minor_version_of_uvicorn_can_be_installed():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    allowed = next(each for each in map(Requirement, needs) if each.name == "uvicorn").specifier
    tested = Version(version("uvicorn"))
    assert tested in allowed
    assert f"{tested.major}.{tested.minor + 1}" not in allowed
