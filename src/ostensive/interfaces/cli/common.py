"""Options and output that the commands share. Nothing heavy is imported here: `--help` must be quick."""

import dataclasses
import functools
import inspect
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from ostensive.errors import InputError

SOME_FAILED = 3
"""The exit code when some files were passed over. 1 is an error, and 2 is wrong usage."""

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
KindOption = Annotated[str, typer.Option("--kind", "-k", help="object, action or face.")]
AnyKind = Annotated[
    str | None, typer.Option("--kind", "-k", help="Only the pictures of this kind: object, action or face.")
]
BoxOption = Annotated[
    str | None,
    typer.Option("--box", metavar="L,T,R,B", help="Look only here: left, top, right, bottom in pixels."),
]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Do the work on this Dask scheduler.")]


def _agent_options(
    memory: Annotated[
        Path | None,
        typer.Option(
            "--memory",
            "-m",
            metavar="DIR",
            envvar="OSTENSIVE_MEMORY",
            help="The memory's folder. [default: in your data folder]",
        ),
    ] = None,
    recall: Annotated[
        float,
        typer.Option(envvar="OSTENSIVE_RECALL", help="Raise for fewer misses, lower for fewer false names."),
    ] = 0.9,
    learner: Annotated[str, typer.Option(envvar="OSTENSIVE_LEARNER", help="How to learn.")] = "default",
    rejector: Annotated[
        str, typer.Option(envvar="OSTENSIVE_REJECTOR", help="How to tell unknowns.")
    ] = "default",
    model: Annotated[
        str | None,
        typer.Option(envvar="OSTENSIVE_MODEL", help="The image model: a hub name, a folder or an ONNX file."),
    ] = None,
    device: Annotated[str, typer.Option(envvar="OSTENSIVE_DEVICE", help="cpu or cuda.")] = "cpu",
) -> None:
    """Its parameters are those of `Agent`."""


def with_agent(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command `--memory` and the agent's settings, and passes the open agent as its first argument."""
    shared = inspect.signature(_agent_options).parameters

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        from platformdirs import user_data_path

        from ostensive import Agent

        settings = {name: arguments.pop(name) for name in shared}
        with Agent(settings.pop("memory") or user_data_path("ostensive") / "memory", **settings) as agent:
            command(agent, **arguments)

    parameters = [*list(inspect.signature(command).parameters.values())[1:], *shared.values()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def numbers(text: str | None) -> list[float] | None:
    """The value of an option such as `--box 10,20,200,300`."""
    try:
        return None if text is None else [float(number) for number in text.split(",")]
    except ValueError:
        raise InputError(f"expected numbers with commas between them, not {text!r}") from None


def printable(text: object) -> str:
    """File names and imported text can hold escape codes, which a terminal would obey."""
    return re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", str(text))


def tell(text: object) -> None:
    print(printable(text), flush=True)


def warn(text: object) -> None:
    print(printable(text).replace("\n", " "), file=sys.stderr, flush=True)


def show_json(result: Any) -> None:
    """One line. Dataclasses become objects."""
    print(json.dumps(result, default=dataclasses.asdict), flush=True)


def show(result: Any, as_json: bool, text: str) -> None:
    if as_json:
        show_json(result)
    else:
        tell(text)


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(Text(name), overflow="fold") for name in header), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    console = Console()
    console.width = console.width if console.is_terminal else 1000
    console.print(table)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def report_problems(problems: Sequence[str]) -> None:
    for problem in problems:
        warn(f"skipped: {problem}")
    if problems:
        raise typer.Exit(SOME_FAILED)


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[..., None]]:
    """Gives a function of (done, total) and optionally a new title. The bar is drawn only on a terminal."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    hidden = not console.is_terminal
    with Progress(
        *columns, console=console, transient=True, disable=hidden, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total, title=title: bar.update(
            task, completed=done, total=total, description=title
        )
