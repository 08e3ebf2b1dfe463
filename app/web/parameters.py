"""Parameters that several routes take."""

import re
from datetime import date
from typing import Annotated, Any

from fastapi import Depends, Header, Query
from pydantic import BeforeValidator, ConfigDict
from starlette.requests import HTTPConnection

from app.settings import Settings


def _only_a_day(value: object) -> object:
    """pydantic would also take a timestamp, and ignore its zone."""
    if isinstance(value, str) and not re.fullmatch(r"\d{4}-\d\d-\d\d", value):
        raise ValueError("write it as YYYY-MM-DD")
    return value


Day = Annotated[date, BeforeValidator(_only_a_day)]
Limit = Annotated[int, Query(ge=1, le=100, description="How many to return.")]
Offset = Annotated[int, Query(ge=0, le=1_000_000_000, description="How many to skip.")]
IdempotencyKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        min_length=1,
        max_length=255,
        description="Random. For a day, a repeat with the same key gets what the first call made.",
    ),
]

ALWAYS_SENT = ConfigDict(json_schema_serialization_defaults_required=True)
"""Tells OpenAPI that an answer has its fields with defaults too."""
OPTIONAL_TOKEN: dict[str, Any] = {"security": [{}]}
"""Tells OpenAPI that a route which reads a token also works without one."""


def resource(name: str) -> Any:
    """A dependency on one of the objects that the application's lifespan owns."""

    async def find(connection: HTTPConnection) -> object:
        return connection.scope["state"][name]

    return Depends(find)


TheSettings = Annotated[Settings, resource("settings")]
