"""The socket's document, held against real frames of today and of every release."""

import json
import re

import jsonschema_rs
import pytest

from tests.support.contracts import losses
from tests.support.release import RELEASED, TESTS, every_frame

FROM_CLIENT = ["Hello", "Pass", "Play", "Ping", "Say", "Ready"]


@pytest.fixture
def document(server):
    return server.get("/asyncapi.json").json()


def faults(document, frame):
    """A field that the document does not name is one too."""
    schemas = {
        name: schema | {"additionalProperties": False}
        for name, schema in document["components"]["schemas"].items()
    }
    root = {
        "$ref": f"#/components/schemas/{frame['type'].title()}",
        "components": {"schemas": schemas},
    }
    return [error.message for error in jsonschema_rs.Draft7Validator(root).iter_errors(frame)]


def fields(value, place=""):
    """The path of every field in some frames, through each frame's and event's type."""
    if isinstance(value, list):
        return {path for each in value for path in fields(each, place)}
    if not isinstance(value, dict):
        return {place}
    place += f"<{value.get('type', '')}>"
    return {path for key, each in value.items() for path in fields(each, place + key)}


async def test_real_frames_fit_it_and_have_all_that_the_releases_had(server, guest, document):
    frames = await every_frame(await guest(server), await guest(server))
    for release in RELEASED.iterdir():
        released = json.loads((release / "frames.json").read_text())
        assert fields(released) <= fields(frames)
        assert [fault for frame in released + frames for fault in faults(document, frame)] == []
    sent = document["operations"]["sendToClient"]["messages"]
    assert {frame["type"].title() for frame in frames} == {
        each["$ref"].rpartition("/")[2] for each in sent
    }

    state = next(frame for frame in frames if frame.get("events"))
    for wrong in ({"seed": "x"}, {"seq": "1"}, {"events": [{"type": "played", "seat": 0}]}):
        assert faults(document, state | wrong)


def test_the_frames_in_the_manual_fit_it(document):
    manual = (TESTS.parent / "docs" / "websocket.md").read_text()
    frames = [json.loads(text) for text in re.findall(r'`(\{"type".*?\})`', manual)]
    assert {frame["type"].title() for frame in frames} >= set(FROM_CLIENT)
    assert [fault for frame in frames for fault in faults(document, frame)] == []


def test_it_has_lost_nothing_since_its_snapshot_and_refers_to_nothing_outside(document):
    snapshot = json.loads((TESTS / "web" / "asyncapi.json").read_text())
    assert list(losses(snapshot, document, requests=FROM_CLIENT)) == []
    assert set(re.findall(r'"\$ref": "(..)', json.dumps(document))) == {"#/"}

    schemas = document["components"]["schemas"]
    del schemas["State"]["properties"]["table"]
    schemas["Play"]["required"].append("at_seq")
    assert len(list(losses(snapshot, document, requests=FROM_CLIENT))) == 2
