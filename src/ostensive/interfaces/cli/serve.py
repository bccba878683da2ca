"""The command that serves the web page and the HTTP API."""

import signal
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ostensive.interfaces.cli.common import Json, show, with_agent

if TYPE_CHECKING:
    from ostensive import Agent


@with_agent
def serve(
    agent: "Agent",
    port: Annotated[
        int, typer.Option("--port", "-p", min=0, max=65535, help="0 takes any free port.")
    ] = 8000,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs a token.")
    ] = "127.0.0.1",
    token: Annotated[
        str | None,
        typer.Option(
            envvar="OSTENSIVE_TOKEN",
            help="The secret that clients must give. Prefer OSTENSIVE_TOKEN: other users can read a command line.",
        ),
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Another host name to answer to. Needs a token.")
    ] = None,
    certificate: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Serve HTTPS with this PEM certificate.")
    ] = None,
    key: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="The certificate's key.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Serve the web page, the HTTP API and the WebSocket."""
    from ostensive.interfaces.http.access import Access
    from ostensive.interfaces.http.app import create_app
    from ostensive.interfaces.http.server import listen, make_server, url_of

    server = make_server(create_app(agent, Access(host, token, allow_host or ())), certificate, key)
    # Uvicorn raises the signal again once it has stopped, and the agent must still be closed after that.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        url = url_of(listener, secure=certificate is not None)
        show({"url": url}, as_json, f"Serving the memory {agent.folder}\nOpen {url} (Ctrl+C stops it).")
        server.run([listener])
