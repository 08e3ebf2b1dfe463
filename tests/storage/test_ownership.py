"""import-linter keeps a package's `schema` to itself. This keeps every table in one."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_every_table_is_declared_where_only_its_owner_can_import_it():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    protected = {
        module: [each for each in contract["allowed_importers"] if each.startswith("app")]
        for contract in contracts["contracts"]
        for module in contract.get("protected_modules", [])
    }
    declaring = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for path in (ROOT / "app").rglob("*.py")
        if re.search(r"^[a-z]\w* = Table\(", path.read_text(), re.MULTILINE)
    }
    assert protected == {module: [module.removesuffix(".schema")] for module in declaring}
