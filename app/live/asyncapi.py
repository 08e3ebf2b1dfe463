"""The AsyncAPI 3 document of the socket, made from the frames' own types."""

from typing import Any, get_args

import msgspec

from app import __version__
from app.live.frames import ClientFrame, ServerFrame
from app.live.socket import PATH
from app.web.documents import put_defaults_in_words

_DESCRIPTION = """\
A match is played over one WebSocket, with one JSON object in each text frame. Later versions may
add fields, events and frames, so ignore those that you do not know. `docs/websocket.md` has the
error codes and the close codes."""


def asyncapi_document(base_path: str = "") -> dict[str, Any]:
    received, sent = get_args(ClientFrame), get_args(ServerFrame)
    names = [frame.__name__ for frame in received + sent]
    _, schemas = msgspec.json.schema_components(
        received + sent, ref_template="#/components/schemas/{name}"
    )
    # That is OpenAPI's keyword. Each event's own `type` already tells it from the others.
    del schemas["State"]["properties"]["events"]["items"]["discriminator"]
    put_defaults_in_words([schemas[frame.__name__] for frame in received], schemas)
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "hearts-server", "version": __version__, "description": _DESCRIPTION},
        "defaultContentType": "application/json",
        "channels": {
            "table": {
                "address": base_path + PATH,
                "parameters": {"match_id": {"description": "A match in which the user sits."}},
                "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in names},
            }
        },
        "operations": {
            "receiveFromClient": _operation("receive", received),
            "sendToClient": _operation("send", sent),
        },
        "components": {
            "messages": {
                name: {"name": name, "payload": {"$ref": f"#/components/schemas/{name}"}}
                for name in names
            },
            "schemas": schemas,
        },
    }


def _operation(action: str, frames: tuple[type, ...]) -> dict[str, object]:
    return {
        "action": action,
        "channel": {"$ref": "#/channels/table"},
        "messages": [{"$ref": f"#/channels/table/messages/{each.__name__}"} for each in frames],
    }
