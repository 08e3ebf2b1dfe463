"""Shapes the API's documents so that code generators give the types that the server means."""

import json
from collections.abc import Iterator
from typing import Any

from fastapi import FastAPI

from app.web.problems import Problem

Schema = dict[str, Any]


class DocumentedApi(FastAPI):
    """FastAPI makes the document again when a route is added, so each one is shaped here."""

    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        schemas = document["components"]["schemas"]
        if Problem.__name__ not in schemas:
            schemas[Problem.__name__] = Problem.model_json_schema()
            for methods in document["paths"].values():
                for operation in methods.values():
                    put_defaults_in_words(operation.get("requestBody"), schemas)
        return document


def put_defaults_in_words(request: object, schemas: dict[str, Schema]) -> None:
    """Generators take a field with a `default` as always there, and so make callers send it."""
    for field in _fields(request, schemas, set()):
        if (default := field.pop("default", None)) is not None:
            said = f"Default: `{json.dumps(default, ensure_ascii=False)}`."
            field["description"] = f"{field.get('description', '')} {said}".lstrip()
            # The reference page fills in its sample request from this.
            field.setdefault("examples", [default])


def _fields(part: object, schemas: dict[str, Schema], seen: set[str]) -> Iterator[Schema]:
    """Every property in `part`, at any depth, and in the schemas to which it refers."""
    if isinstance(part, list):
        for each in part:
            yield from _fields(each, schemas, seen)
    elif isinstance(part, dict):
        for keyword, value in part.items():
            if keyword == "properties":
                yield from value.values()
                yield from _fields(list(value.values()), schemas, seen)
            elif keyword == "$ref" and value not in seen:
                seen.add(value)
                yield from _fields(schemas[value.rpartition("/")[2]], schemas, seen)
            elif keyword not in ("default", "examples"):
                yield from _fields(value, schemas, seen)
