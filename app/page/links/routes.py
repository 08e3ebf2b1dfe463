"""A small page for each kind of link. Opening one changes nothing, and it always leads on."""

import re
from contextlib import suppress
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote, urlencode

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from app.base.codes import read_code
from app.matches import queries
from app.matches.roster import read_roster
from app.matches.shares import find_shared
from app.page.files import A_DAY, PICTURE, StaticFile
from app.page.links import captions
from app.page.links.captions import Caption
from app.replays.cast import cast_of
from app.storage.database import Database
from app.storage.faults import StorageError
from app.web.base_path import base_of, home_url
from app.web.guard import address_of
from app.web.limits import REQUESTS_AN_ADDRESS, WRONG_CODES_AN_ADDRESS, Limiter
from app.web.problems import ProblemError

_HERE = Path(__file__).parent
_PREVIEW = Template((_HERE / "preview.html").read_text(encoding="utf-8"))
_PAGE_OPTIONS = ("lang", "speed")
_SMALL_NUMBER = re.compile("[0-9]{1,4}")


def link_routes() -> list[Route]:
    return [
        Route("/join/{code}", _invitation),
        Route("/daily", _daily),
        Route("/replay/{token}", _replay),
        Route("/onward.js", StaticFile.at(_HERE / "onward.js", A_DAY).serve),
        Route(f"/{PICTURE}", StaticFile.at(_HERE / PICTURE, A_DAY).serve),
    ]


async def _invitation(request: Request) -> Response:
    typed, host = request.path_params["code"], None
    with suppress(ProblemError, StorageError):
        host = await _host_at(request, read_code(typed) or "")
    return _preview(request, captions.invitation(host), "join", typed)


async def _daily(request: Request) -> Response:
    return _preview(request, captions.DAILY, "daily")


async def _replay(request: Request) -> Response:
    token, names = request.path_params["token"], list[str]()
    status = 200
    with suppress(ProblemError, StorageError):
        async with (await _database_for(request)).look_up() as connection:
            if shared := await find_shared(connection, token):
                cast = await cast_of(connection, shared)
                names = [each["name"] for each in cast if not (each["bot"] or each["guest"])]
            else:
                status = 404
    return _preview(
        request, captions.replay(names), "replay", token, *_moment(request), status=status
    )


async def _host_at(request: Request, code: str) -> str | None:
    """A name tells that the code is right, so a wrong one counts as a guess."""
    async with (await _database_for(request)).look_up() as connection:
        found = await queries.with_code(connection, code)
        roster = await read_roster(connection, found.id) if found else None
    limiter: Limiter = request.state.limiter
    await limiter.count_guess(found is not None, (WRONG_CODES_AN_ADDRESS, address_of(request)))
    host = roster.sitters[roster.host] if roster and roster.host is not None else None
    return host.username if host and not host.is_hidden else None


async def _database_for(request: Request) -> Database:
    """The guard counts only the API's requests."""
    await request.state.limiter.spend(REQUESTS_AN_ADDRESS, address_of(request))
    database: Database = request.state.database
    return database


def _moment(request: Request) -> list[str]:
    hand, trick = (request.query_params.get(name, "") for name in ("hand", "trick"))
    if not _SMALL_NUMBER.fullmatch(hand):
        return []
    return [hand, trick] if _SMALL_NUMBER.fullmatch(trick) else [hand]


def _preview(request: Request, caption: Caption, *screen: str, status: int = 200) -> Response:
    base = base_of(request.scope)
    options = urlencode([each for each in request.query_params.items() if each[0] in _PAGE_OPTIONS])
    fragment = "/".join(quote(part, safe="") for part in screen)
    fields = caption._asdict() | {
        "base": base,
        "picture": home_url(request) + PICTURE,
        "onward": f"{base}/{'?' if options else ''}{options}#/{fragment}",
    }
    page = _PREVIEW.substitute({name: escape(value) for name, value in fields.items()})
    # A name must leave with its account, and a link that is taken back must end.
    return HTMLResponse(page, status, {"cache-control": "no-store"})
