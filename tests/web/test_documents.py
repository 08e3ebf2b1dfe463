"""What a code generator makes of the two documents."""

import json
import re
from pathlib import Path

import pytest
from pydantic import BaseModel

from app.live.asyncapi import asyncapi_document
from app.main import create_app
from app.settings import Settings
from app.web.problems import Fault
from tests.support.contracts import losses

ROOT = Path(__file__).parents[2]


class Rules(BaseModel):
    target: int = 100
    default: str = "ថ្មី"


class Later(BaseModel):
    name: str
    rules: Rules = Rules()
    others: "list[Later] | None" = None


@pytest.fixture(scope="module")
def document():
    app = create_app(Settings())
    app.openapi()

    @app.post("/later")
    def later(body: Later) -> None: ...

    return app.openapi()


def demanded(schema):
    """As openapi-typescript reads it: a field with a default cannot be left out."""
    with_default = {name for name, field in schema["properties"].items() if "default" in field}
    return with_default | set(schema.get("required", []))


def test_no_request_makes_a_caller_send_a_field_that_has_a_default(document):
    schemas = document["components"]["schemas"]
    bodies = [op.get("requestBody") for path in document["paths"].values() for op in path.values()]
    names = {*re.findall(r"schemas/(\w+)", json.dumps(bodies)), "Rules"}
    assert {"NewMatch", "Later"} < names
    for name in names:
        assert demanded(schemas[name]) == set(schemas[name].get("required", []))
    assert demanded(schemas["NewMatch"]) == {"difficulty"}
    frames = asyncapi_document()["components"]["schemas"]
    assert demanded(frames["Hello"]) == {"type", "token"}
    assert demanded(frames["Play"]) == {"type", "hand_no", "card"}


def test_a_default_is_still_there_to_read_and_may_not_change(document):
    schemas = document["components"]["schemas"]
    seconds = schemas["NewMatch"]["properties"]["turn_seconds"]
    assert seconds["description"].endswith("several people play. Default: `45`.")
    assert seconds["examples"] == [45]
    assert schemas["Rules"]["properties"]["default"]["description"] == 'Default: `"ថ្មី"`.'
    assert list(losses({"default": 45}, seconds)) == []
    assert list(losses({"default": 30}, seconds)) == ["/default"]


def test_the_codes_are_listed(document):
    listed = document["components"]["schemas"]["Problem"]["properties"]["code"]["enum"]
    assert listed == [fault.name.lower() for fault in Fault]
    manual = (ROOT / "docs/websocket.md").read_text().split("## Errors")[1].split("\n## ")[0]
    in_manual = re.findall(r"`(\w+)`", "".join(re.findall(r"^\|[^|]*", manual, re.MULTILINE)))
    error = asyncapi_document()["components"]["schemas"]["Error"]
    assert error["properties"]["code"]["enum"] == in_manual
