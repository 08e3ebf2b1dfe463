"""Swagger UI at `/docs`, with no inline script and no other host."""

from importlib.resources import files
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

_HERE = Path(__file__).parent
_SWAGGER = Path(str(files("fastapi_swagger") / "resources"))
_FILES = {
    "/docs": _HERE / "reference.html",
    "/docs/reference.js": _HERE / "reference.js",
    "/docs/swagger-ui.css": _SWAGGER / "swagger-ui.css",
    "/docs/swagger-ui-bundle.js": _SWAGGER / "swagger-ui-bundle.js",
}


def reference_routes() -> list[Route]:
    def route(address: str, path: Path) -> Route:
        async def serve(_request: Request) -> Response:
            return FileResponse(path)

        return Route(address, serve)

    return [route(address, path) for address, path in _FILES.items()]
