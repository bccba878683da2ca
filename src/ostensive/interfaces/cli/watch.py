"""The command that watches a camera or a video."""

import signal
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ostensive.interfaces.cli.common import show_json, with_agent

if TYPE_CHECKING:
    from ostensive import Agent


@with_agent
def watch(
    agent: "Agent",
    source: Annotated[
        str,
        typer.Argument(
            envvar="OSTENSIVE_SOURCE",
            help="A webcam's number or device, an RTSP or HTTP address, a video, or a folder of frames.",
        ),
    ],
    kinds: Annotated[
        list[str] | None,
        typer.Option(
            "--kind",
            "-k",
            help="object, action or face; repeat it for several. [default: objects, and any taught]",
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write an annotated video: .mp4, .mov or .mkv.")
    ] = None,
    seconds: Annotated[float | None, typer.Option(help="Stop after this long.")] = None,
    fps: Annotated[float, typer.Option(help="The frame rate of a folder of frames.")] = 30.0,
    keep: Annotated[bool, typer.Option(help="Keep unknown sightings for `questions`.")] = True,
    as_json: Annotated[bool, typer.Option("--json", help="Events are always JSON lines.")] = True,
) -> None:
    """Watch a camera or a video, and print what comes and goes."""
    with _until_interrupted() as stop:
        events = agent.watch(
            source, kinds=kinds, keep=keep, output=output, seconds=seconds, fps=fps, stop=stop
        )
        with closing(events):
            for event in events:
                show_json(event)


@contextmanager
def _until_interrupted() -> Iterator[threading.Event]:
    """The first Ctrl-C or SIGTERM ends the watch between two frames; a second acts as usual."""
    stop = threading.Event()

    def restore() -> None:
        for number, handler in usual.items():
            signal.signal(number, handler)

    def interrupt(*_: object) -> None:
        stop.set()
        restore()

    usual = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    for number in usual:
        signal.signal(number, interrupt)
    try:
        yield stop
    finally:
        restore()
