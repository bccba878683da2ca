"""The application: the agent's verbs as routes, and the web page, behind one guard."""

import asyncio
import mimetypes
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.formparsers import MultiPartParser

from ostensive import Agent, limits
from ostensive.errors import OstensiveError
from ostensive.interfaces.http import live, problems, seeing, talking, upkeep
from ostensive.interfaces.http.access import Access
from ostensive.interfaces.http.guard import PUBLIC_FOLDER, Guard, cookie_name
from ostensive.perception.runtime import thread_count

WEB = Path(__file__).parents[1] / "web"

router = APIRouter(tags=["server"])


def create_app(agent: Agent, access: Access | None = None) -> FastAPI:
    """An ASGI application for an open agent. Without `access`, it answers to loopback names only."""
    access = access or Access()
    # Past its default of 1 MiB, Starlette would write a private picture to a temporary file.
    MultiPartParser.spool_max_size = limits.UPLOAD_BYTES
    # Some Windows installs call scripts plain text, which a browser refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    app = FastAPI(
        title="Ostensive",
        summary="Teach a camera by showing and telling.",
        version=version("ostensive"),
        # FastAPI's documentation pages load their scripts from other sites.
        docs_url=None,
        redoc_url=None,
        responses=problems.DOCUMENTED,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={
            OstensiveError: problems.explain_error,
            RequestValidationError: problems.explain_invalid,
        },
    )
    app.state.agent, app.state.access = agent, access
    app.state.turns = asyncio.Semaphore(max(2, thread_count()))
    app.state.streams = asyncio.Semaphore(limits.LIVE_STREAMS)
    # The guard checks the token. This only makes the description mention it.
    described = [Depends(HTTPBearer(auto_error=False))] if access.needs_token else []
    for verbs in (seeing, talking, upkeep):
        app.include_router(verbs.router, dependencies=described)
    app.include_router(live.router)
    app.include_router(router)
    app.mount(PUBLIC_FOLDER, StaticFiles(directory=WEB))
    app.add_middleware(Guard, access=access)
    return app


@dataclass(frozen=True)
class Health:
    status: str = "ok"


@router.get("/health")
async def health() -> Health:
    """Answers while the server runs. It needs no token."""
    return Health()


@router.get("/", include_in_schema=False)
async def page() -> FileResponse:
    return FileResponse(WEB / "index.html")


@router.post("/session", include_in_schema=False, status_code=204)
async def sign_in(request: Request, response: Response) -> None:
    """Trades the token for a cookie, since a page cannot put a header on a picture or a WebSocket."""
    response.set_cookie(
        cookie_name(request),
        request.app.state.access.session,
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="strict",
    )
