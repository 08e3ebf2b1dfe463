"""Parameters that several routes take."""

from typing import Annotated, Any

from fastapi import Depends, Query
from pydantic import ConfigDict
from starlette.requests import HTTPConnection

Limit = Annotated[int, Query(ge=1, le=100, description="How many to return.")]
Offset = Annotated[int, Query(ge=0, le=1_000_000_000, description="How many to skip.")]

ALWAYS_SENT = ConfigDict(json_schema_serialization_defaults_required=True)
"""Tells OpenAPI that an answer has its fields with defaults too."""
OPTIONAL_TOKEN: dict[str, Any] = {"security": [{}]}
"""Tells OpenAPI that a route which reads a token also works without one."""


def resource(name: str) -> Any:
    """A dependency on one of the objects that the application's lifespan owns."""

    async def find(connection: HTTPConnection) -> object:
        return connection.scope["state"][name]

    return Depends(find)
