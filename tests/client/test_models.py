"""The Python client's models say what the server's two documents say."""

import inspect
from typing import get_args

import msgspec
import pytest

from hearts_client import ProblemCode, RefusalCode, models
from tests.support.documents import documents

DOCUMENTS = documents()
SOURCES = {
    "User": [("openapi", "User")],
    "Tokens": [("openapi", "Tokens")],
    "Player": [("openapi", "Player"), ("asyncapi", "Player")],
    "Match": [("openapi", "MatchInfo")],
    "Rules": [("openapi", "MatchRules"), ("asyncapi", "RulesJson")],
    "Entry": [("openapi", "Entry")],
    "Leaderboard": [("openapi", "Leaderboard")],
    "Trick": [("asyncapi", "TrickJson")],
    "View": [("asyncapi", "ViewJson")],
    "TableState": [("asyncapi", "TableState")],
    "State": [("asyncapi", "State")],
} | {
    name: [("openapi", name)]
    for name in (
        "Daily",
        "DailyEntry",
        "OwnScore",
        "OwnTry",
        "Rating",
        "RatingEntry",
        "RatingBoard",
        "Share",
        "Tally",
    )
}
ENVELOPE = {"State": {"type", "id"}}


def values(schema, schemas):
    """What a schema allows: types, an enum's members, and `[x]` for a list of x."""
    if "$ref" in schema:
        return values(schemas[schema["$ref"].rpartition("/")[2]], schemas)
    if "anyOf" in schema:
        return {value for each in schema["anyOf"] for value in values(each, schemas)}
    if "items" in schema:
        return {f"[{value}]" for value in values(schema["items"], schemas)}
    return set(map(repr, schema.get("enum", [schema["const"]] if "const" in schema else []))) or {
        schema.get("type", "any")
    }


def drift(model, theirs, schemas):
    _, own_schemas = msgspec.json.schema_components([model])
    own = own_schemas[model.__name__]
    named = own["properties"].keys() | theirs["properties"].keys()
    for name in sorted(named - ENVELOPE.get(model.__name__, set())):
        if name not in own["properties"] or name not in theirs["properties"]:
            yield f"{name} is on one side only"
            continue
        mine, sent = (
            values(own["properties"][name], own_schemas),
            values(theirs["properties"][name], schemas),
        )
        is_optional = name not in own["required"]
        if not (mine == sent or (is_optional and mine == sent | {"null"})):
            yield f"{name} is {mine}, and the server sends {sent}"
        if not is_optional and name not in theirs["required"]:
            yield f"{name} may be absent"


@pytest.mark.parametrize(
    "model",
    [
        each
        for _, each in inspect.getmembers(models, inspect.isclass)
        if each.__module__ == models.__name__
    ],
)
def test_a_model_has_the_documents_fields_and_types(model):
    for document, name in SOURCES[model.__name__]:
        schemas = DOCUMENTS[document]["components"]["schemas"]
        assert list(drift(model, schemas[name], schemas)) == []


@pytest.mark.parametrize(
    ("codes", "document", "name"),
    [(ProblemCode, "openapi", "Problem"), (RefusalCode, "asyncapi", "Error")],
    ids=["ProblemCode", "RefusalCode"],
)
def test_the_error_codes_are_the_documents(codes, document, name):
    sent = DOCUMENTS[document]["components"]["schemas"][name]["properties"]["code"]["enum"]
    assert set(get_args(codes)) == set(sent), "Bring hearts_client/codes.py up to date."


def test_each_kind_of_drift_is_noticed():
    text = {"type": "string"}
    changed = {
        "properties": {
            "id": {"type": "integer"},
            "username": {"anyOf": [text, {"type": "null"}]},
            "portal": text,
            "portal_id": {"anyOf": [text, {"type": "null"}]},
        },
        "required": ["id"],
    }
    assert [each.split()[0] for each in drift(models.User, changed, {})] == [
        "guest",
        "id",
        "portal",
        "username",
    ]
