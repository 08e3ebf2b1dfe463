"""The built page's files, which are compressed ahead of time."""

import gzip
import mimetypes
from collections.abc import Awaitable, Callable
from functools import lru_cache
from hashlib import sha256
from html import escape
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from app.settings import BUILT_PAGE
from app.web.base_path import home_url
from app.web.headers import LIBRARY
from app.web.problems import Fault, ProblemError

_ENCODINGS = {"br": ".br", "gzip": ".gz"}
# Not left to `mimetypes`, whose answers depend on the machine.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".woff2": "font/woff2",
    ".webmanifest": "application/manifest+json",
}
FOREVER = "public, max-age=31536000, immutable"
A_DAY = "public, max-age=86400"
PICTURE = "preview.png"
"""What a chat app shows for any link to the game."""


class StaticFile:
    def __init__(
        self, bodies: dict[str, bytes], media_type: str | None, cache_control: str = "no-cache"
    ) -> None:
        """`bodies` are by encoding."""
        self._bodies, self._type, self._cache_control = bodies, media_type, cache_control
        self._tag = f'W/"{sha256(bodies["identity"]).hexdigest()[:20]}"'

    @staticmethod
    def at(path: Path, cache_control: str) -> "StaticFile":
        bodies = {"identity": path.read_bytes()} | {
            encoding: packed.read_bytes()
            for encoding, suffix in _ENCODINGS.items()
            if (packed := path.with_name(path.name + suffix)).exists()
        }
        media_type = _TYPES.get(path.suffix) or mimetypes.guess_type(path)[0]
        return StaticFile(bodies, media_type, cache_control)

    async def serve(self, request: Request) -> Response:
        headers = {"cache-control": self._cache_control, "etag": self._tag}
        headers["vary"] = "Accept-Encoding"
        if self._tag in request.headers.get("if-none-match", ""):
            return Response(None, 304, headers)
        offers = request.headers.get("accept-encoding", "").replace(" ", "").split(",")
        accepted = {offer.partition(";")[0] for offer in offers if not offer.endswith(";q=0")}
        encoding = next((e for e in _ENCODINGS if e in accepted and e in self._bodies), "identity")
        if encoding != "identity":
            headers["content-encoding"] = encoding
        return Response(
            self._bodies[encoding], 200, headers, self._type or "application/octet-stream"
        )


def page_routes(folder: Path) -> list[Route]:
    files = _files_in(folder)
    # An operator's own page need not bring the library, which every server offers.
    if f"{LIBRARY}hearts.js" not in files:
        files = _files_in(BUILT_PAGE, LIBRARY) | files
    index = folder / "index.html"
    routes = [Route(address, file.serve) for address, file in files.items()]
    return [Route("/", _front_page(index.read_bytes()) if index.is_file() else _not_built), *routes]


def _front_page(index: bytes) -> Callable[[Request], Awaitable[Response]]:
    """Chat apps need the picture's whole address, which only a request can tell."""

    @lru_cache(maxsize=8)
    def served_at(home: str) -> StaticFile:
        body = index.replace(f'"./{PICTURE}"'.encode(), f'"{escape(home)}{PICTURE}"'.encode())
        return StaticFile({"identity": body, "gzip": gzip.compress(body)}, "text/html")

    async def serve(request: Request) -> Response:
        return await served_at(home_url(request)).serve(request)

    return serve


def _files_in(folder: Path, under: str = "/") -> dict[str, StaticFile]:
    files = {}
    for path in sorted(folder.rglob("*")):
        address = f"/{path.relative_to(folder).as_posix()}"
        if address.startswith(under) and path.is_file() and path.suffix not in _ENCODINGS.values():
            # Everything in assets has its content's hash in its name.
            is_fixed = address.startswith("/assets/")
            files[address] = StaticFile.at(path, FOREVER if is_fixed else "no-cache")
    return files


async def _not_built(_request: Request) -> Response:
    raise ProblemError(Fault.NOT_FOUND, "The page has not been built: run `make page`.")
