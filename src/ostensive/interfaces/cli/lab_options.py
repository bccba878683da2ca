"""Options and terminal output that the lab's commands share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from ostensive.interfaces.cli import common

Data = Annotated[Path, typer.Argument(help="A folder with an index.csv, or the index itself.")]
Out = Annotated[Path, typer.Option(help="The folder for results.json and report.html.")]
Seeds = Annotated[int, typer.Option(min=1, help="How many seeds to run, counting from 0.")]
Validate = Annotated[
    bool,
    typer.Option("--validate", help="Test on a third of the training groups, to choose settings."),
]


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """A callback for the lab's `progress` parameters, whose work comes in named steps."""
    with common.progress_bar("Starting") as advance:
        yield lambda step, done, total: advance(done, total, step)


def show_table(header: Sequence[str], rows: Iterable[Sequence[Any]], title: str | None = None) -> None:
    """Cells are text, numbers or spreads, as in a report's tables."""
    from ostensive.lab.report import plain

    if title:
        common.tell(title)
    common.show_table(header, ([plain(cell) for cell in row] for row in rows))
    common.tell("")
