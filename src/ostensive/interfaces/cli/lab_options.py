"""Options and terminal output that the lab's commands share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

Data = Annotated[Path, typer.Argument(help="A folder with an index.csv, or the index itself.")]
Out = Annotated[Path, typer.Option(help="The folder for results.json and report.html.")]
Seeds = Annotated[int, typer.Option(min=1, help="How many seeds to run, counting from 0.")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler.")]
Validate = Annotated[
    bool,
    typer.Option("--validate", help="Test on a third of the training groups, to choose settings."),
]


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """A callback for the lab's `progress` parameters. It draws on standard error, if that is a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda step, done, total: bar.update(task, description=step, completed=done, total=total)


def show_table(header: Sequence[str], rows: Iterable[Sequence[Any]], title: str | None = None) -> None:
    """Cells are text, numbers or spreads, as in a report's tables."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    from ostensive.lab.report import plain

    table = Table(title=title, title_justify="left", box=box.SIMPLE_HEAD)
    for number, name in enumerate(header):
        table.add_column(name, justify="right" if number else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(plain, row))
    Console(markup=False, emoji=False, highlight=False).print(table)
