"""What is shipped is pinned, names no registry, and may be passed on."""

import json
import re
import tomllib
from importlib.metadata import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PINNED = [Requirement(line) for line in (ROOT / "requirements.txt").read_text().splitlines()]
NPM_PLACES = json.loads((ROOT / "clients/package-lock.json").read_text())["packages"]
# The rest are the project's own workspaces.
NPM_LOCK = {
    place: package
    for place, package in NPM_PLACES.items()
    if "node_modules/" in place and not package.get("link")
}
# Mozilla's licence, on certifi's list of authorities, binds only changes to that file.
ALLOWED = re.compile(r"\b(MIT|BSD|0BSD|Apache|ISC|PSF|Python Software|OFL|MPL|Mozilla|Unlicense)\b")


def licence_of(name):
    about = metadata(name)
    listed = [line for line in about.get_all("Classifier", []) if line.startswith("License ::")]
    return about.get("License-Expression") or " ".join(listed) or about.get("License", "")[:80]


def test_every_shipped_dependency_has_a_permissive_licence():
    here = [each for each in PINNED if not each.marker or each.marker.evaluate()]
    licences = {each.name: licence_of(each.name) for each in here}
    licences |= {
        name: p.get("license", "")
        for name, p in NPM_LOCK.items()
        if not p.get("dev") or "/workbox-" in name
    }
    assert len(licences) > 40
    assert {
        n: text for n, text in licences.items() if "GPL" in text or not ALLOWED.search(text)
    } == {}


def test_the_lock_file_pins_everything_that_the_package_needs():
    versions = {canonicalize_name(each.name): next(iter(each.specifier)).version for each in PINNED}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for needed in map(Requirement, project["dependencies"]):
        assert versions[canonicalize_name(needed.name)] in needed.specifier


def test_no_lock_file_names_a_registry():
    assert [name for name, package in NPM_LOCK.items() if "resolved" in package] == []
    for path in ROOT.glob("requirements*.txt"):
        assert "://" not in path.read_text()
