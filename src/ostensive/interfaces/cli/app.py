"""The list of commands, and the one place where errors become messages."""

import io
import sys
import warnings
from typing import Annotated

import typer

from ostensive.errors import OstensiveError
from ostensive.interfaces.cli import asking, demo, lab, mcp, seeing, serve, talk, upkeep, watch
from ostensive.interfaces.cli.common import warn

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)

for command in (
    seeing.teach,
    seeing.recognize,
    watch.watch,
    seeing.correct,
    seeing.labels,
    seeing.picture,
    asking.questions,
    asking.answer,
    talk.say,
    talk.chat,
    talk.facts,
    talk.parse,
    talk.relations,
    upkeep.rename,
    upkeep.merge,
    upkeep.forget,
    upkeep.lessons,
    upkeep.undo,
    upkeep.export,
    upkeep.import_,
    serve.serve,
    mcp.mcp,
    demo.demo,
):
    app.command(command.__name__.rstrip("_"))(command)
app.add_typer(lab.app, name="lab")


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        print(f"ostensive {version('ostensive')}")
        raise typer.Exit


@app.callback()
def _ostensive(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Teach a camera by showing and telling."""


def run() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Pillow warns of damage and size just before we report them in one line.
    warnings.filterwarnings("ignore", module="PIL")
    try:
        app(prog_name="ostensive")
    except (OstensiveError, OSError) as error:
        warn(f"error: {error}")
        sys.exit(1)
