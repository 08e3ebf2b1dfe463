"""Prints today's two API documents, with no server: `python -m tests.support.documents`."""

import json

from app.live.asyncapi import asyncapi_document
from app.main import create_app
from app.settings import Settings


def documents():
    return {"openapi": create_app(Settings()).openapi(), "asyncapi": asyncapi_document()}


if __name__ == "__main__":
    print(json.dumps(documents()))
