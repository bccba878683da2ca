"""The command that serves the verbs to a language model."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ostensive.interfaces.cli.common import with_agent

if TYPE_CHECKING:
    from ostensive import Agent


@with_agent
def mcp(
    agent: "Agent",
    allow: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="Let it read files under this folder; can be repeated."),
    ] = None,
    camera: Annotated[
        str | None,
        typer.Option(
            metavar="SOURCE", envvar="OSTENSIVE_CAMERA", help="Let it look through this webcam or stream."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="The protocol is always JSON.")] = True,
) -> None:
    """Serve the verbs as MCP tools on standard input and output."""
    from ostensive.interfaces.mcp.access import Access
    from ostensive.interfaces.mcp.server import make_server

    make_server(agent, Access(allow or [], camera)).run()
