"""What a client or an operator asks of the server itself."""

from functools import cache
from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from pydantic import BaseModel, Field

from app import __version__
from app.bots import BOTS_VERSION, Level
from app.live.asyncapi import asyncapi_document
from app.ranking.anchors import BOT_RATINGS
from app.ranking.skill import PROVISIONAL_MATCHES
from app.server.health import Health
from app.web.base_path import base_of
from app.web.parameters import TheSettings, resource
from app.web.problems import problems

TheHealth = Annotated[Health, resource("health")]

_asyncapi_under = cache(asyncapi_document)

router = APIRouter(tags=["server"])


class BotRatings(BaseModel):
    easy: int
    normal: int
    expert: int


class Info(BaseModel):
    version: str
    bots: int = Field(description="The version of the bots that new matches get.")
    levels: list[Level]
    bot_ratings: BotRatings = Field(description="Of those bots. They never change.")
    provisional_matches: int = Field(description="A rating is provisional with fewer than these.")
    registration: bool = Field(description="Whether `/auth/register` is open.")
    portal: bool = Field(description="Whether `/auth/portal` takes a portal's tokens.")


class Ready(BaseModel):
    status: Literal["ok"] = "ok"


@router.get("/api/v1/info", responses=problems())
async def info(settings: TheSettings) -> Info:
    """The versions of the server and of its bots, and the ways to get an account."""
    return Info(
        version=__version__,
        bots=BOTS_VERSION,
        levels=list(Level),
        bot_ratings=BotRatings.model_validate(BOT_RATINGS[BOTS_VERSION]),
        provisional_matches=PROVISIONAL_MATCHES,
        registration=settings.registration,
        portal=settings.has_portal,
    )


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", responses=problems())
async def healthz(health: TheHealth) -> Ready:
    """200 only if a move could be stored now."""
    await health.check()
    return Ready()


@router.get("/asyncapi.json", include_in_schema=False)
async def asyncapi(request: Request) -> Response:
    return JSONResponse(_asyncapi_under(base_of(request.scope)))


@router.get("/metrics", include_in_schema=False)
async def metrics() -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
