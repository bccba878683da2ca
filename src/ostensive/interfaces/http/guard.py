"""What every request passes before it is routed: its host, origin, token and size."""

import re

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ostensive import limits
from ostensive.interfaces.http.access import Access
from ostensive.interfaces.http.problems import problem

# These hold nothing of a memory, and the page needs them to ask for the token.
PUBLIC_PATHS = ("/", "/health")
PUBLIC_FOLDER = "/web/"

CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' blob:;"
    " media-src blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
    " require-trusted-types-for 'script'; trusted-types 'none'"
)
SAFETY_HEADERS = {
    # A browser's cache would keep what the memory was told to forget.
    "Cache-Control": "no-store",
    "Content-Security-Policy": CONTENT_POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def cookie_name(connection: HTTPConnection) -> str:
    """Browsers share cookies between the ports of a host, so each server needs a name of its own."""
    return "ostensive-" + re.sub(r"\W", "-", connection.headers["host"].lower())


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(SAFETY_HEADERS)
            await send(message)

        connection = HTTPConnection(scope)
        try:
            self._check(connection)
            limited = _limited(connection, receive)
        except HTTPException as refusal:
            if scope["type"] == "websocket":
                # Before the handshake, this is answered with 403.
                return await send({"type": "websocket.close"})
            return await problem(refusal.status_code, refusal.detail, refusal.headers)(
                scope, receive, send_safely
            )
        await self._app(scope, limited, send_safely)

    def _check(self, connection: HTTPConnection) -> None:
        headers, path = connection.headers, connection.scope["path"]
        host = headers.get("host", "").lower()
        if not self._access.allows_host(host):
            raise HTTPException(400, "this server does not answer to that host name; see --allow-host")
        if any(
            origin.lower() not in (f"http://{host}", f"https://{host}")
            for origin in headers.getlist("origin")
        ):
            raise HTTPException(403, "requests from another site's pages are refused")
        # A picture or a link on another site's page is fetched with no Origin.
        if path != "/" and headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            raise HTTPException(403, "requests from another site's pages are refused")
        if path in PUBLIC_PATHS or path.startswith(PUBLIC_FOLDER):
            return
        cookie = connection.cookies.get(cookie_name(connection), "")
        if not self._access.admits(headers.get("authorization", ""), cookie):
            raise HTTPException(401, "the token is missing or wrong", {"WWW-Authenticate": "Bearer"})


def _limited(connection: HTTPConnection, receive: Receive) -> Receive:
    """Counts the body as it arrives, since a request need not state its length."""
    is_upload = connection.headers.get("content-type", "").lower().startswith("multipart/form-data")
    most = limits.UPLOAD_BYTES if is_upload else limits.REQUEST_TEXT_BYTES
    received = 0

    def check(size: int) -> None:
        if size > most:
            what = "an upload" if is_upload else "a request that is not multipart/form-data"
            raise HTTPException(413, f"{what} is limited to {most / 2**20:g} MiB")

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    check(int(connection.headers.get("content-length", 0)))
    return receive_within_limit
