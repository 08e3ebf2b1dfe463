"""The ASGI application. Its database must have been migrated, as `hearts serve` does."""

from fastapi import FastAPI

from app import __version__
from app.accounts.routes import router as accounts
from app.coach.routes import router as coach
from app.daily.routes import router as daily
from app.live.shortcut import SocketShortcut
from app.lobby.routes import router as lobby
from app.matches.worker_process import WorkerProcess
from app.operator.routes import router as operator
from app.page.files import page_routes
from app.page.links.routes import link_routes
from app.page.reference import reference_routes
from app.ranking.routes import router as ranking
from app.replays.routes import router as replays
from app.server.resources import resources
from app.server.routes import router as server
from app.settings import Settings
from app.sync.routes import router as sync
from app.web.base_path import BasePath
from app.web.documents import DocumentedApi
from app.web.guard import Guard
from app.web.handlers import answer_errors_as_problems
from app.web.headers import ListedOrigins

DESCRIPTION = """
Hearts against bots or friends. Become a guest, make a match, and play it over the WebSocket at
`/api/v1/matches/{id}/ws`, which `/asyncapi.json` describes.

Every error is an RFC 9457 problem with a stable `code`.
"""


def create_app(settings: Settings, *, forked: WorkerProcess | None = None) -> FastAPI:
    """`forked` is for `hearts serve`. Without it, the application spawns its own worker."""
    app = DocumentedApi(
        title="hearts-server",
        version=__version__,
        description=DESCRIPTION,
        lifespan=lambda _: resources(settings, forked),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    for router in (lobby, accounts, ranking, sync, coach, daily, replays, operator):
        app.include_router(router, prefix="/api/v1")
    app.include_router(server)
    app.router.routes += [*page_routes(settings.page_dir), *link_routes(), *reference_routes()]
    answer_errors_as_problems(app)
    app.add_middleware(Guard, settings.embed_origins)
    if settings.allowed_origins:
        app.add_middleware(ListedOrigins, settings.allowed_origins)
    app.add_middleware(SocketShortcut)
    if settings.base_path:
        app.add_middleware(BasePath, settings.base_path)
    return app
