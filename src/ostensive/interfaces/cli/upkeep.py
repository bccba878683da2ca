"""Commands that look after a memory."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ostensive.interfaces.cli.common import AnyKind, Json, count, show, show_table, with_agent

if TYPE_CHECKING:
    from ostensive import Agent


@with_agent
def rename(agent: "Agent", old: str, new: str, kind: AnyKind = None, as_json: Json = False) -> None:
    """Give a label or a person another name."""
    lesson = agent.rename(old, new, kind=kind)
    show(lesson, as_json, f"Renamed {old} to {new} (lesson {lesson.id}).")


@with_agent
def merge(agent: "Agent", label: str, into: str, kind: AnyKind = None, as_json: Json = False) -> None:
    """Join two names that mean the same thing."""
    lesson = agent.merge(label, into, kind=kind)
    show(lesson, as_json, f"Merged {label} into {into} (lesson {lesson.id}).")


@with_agent
def forget(agent: "Agent", name: str, kind: AnyKind = None, as_json: Json = False) -> None:
    """Erase a thing or a person for good."""
    gone = agent.forget(name, kind=kind)
    show(
        gone, as_json, f"Erased {name}: {count(gone.episodes, 'episode')} and {count(gone.claims, 'claim')}."
    )


@with_agent
def lessons(
    agent: "Agent",
    last: Annotated[int, typer.Option(min=1, help="How many to list.")] = 20,
    as_json: Json = False,
) -> None:
    """List the latest changes, with the numbers that `undo` takes."""
    found = agent.lessons(last)
    if as_json or not found:
        return show(found, as_json, "There are no lessons yet.")
    rows = [
        [each.id, f"{datetime.fromtimestamp(each.time):%Y-%m-%d %H:%M}", each.verb, "; ".join(each.about)]
        for each in found
    ]
    show_table(["Lesson", "When", "Verb", "About"], rows)


@with_agent
def undo(
    agent: "Agent",
    lesson: Annotated[
        int | None, typer.Argument(help="A number from `lessons`. [default: the last change]")
    ] = None,
    as_json: Json = False,
) -> None:
    """Take back the last change, or one lesson."""
    undone = agent.undo(lesson)
    first = undone[0]
    what = (
        f"lesson {first.id}: {first.verb} {'; '.join(first.about)}"
        if len(undone) == 1
        else count(len(undone), "lesson")
    )
    show(undone, as_json, f"Took back {what.rstrip('. ')}.")


@with_agent
def export(
    agent: "Agent",
    file: Annotated[
        Path, typer.Argument(help="A .zip for the whole memory; .json, .ttl or .graphml for the graph.")
    ],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")] = False,
    as_json: Json = False,
) -> None:
    """Write the memory, or its graph, to one file."""
    from ostensive.agent.transfer import GRAPH_FORMATS

    agent.export(file, overwrite=overwrite)
    what = "graph (without pictures)" if file.suffix.lower() in GRAPH_FORMATS else "memory"
    show({"path": str(file)}, as_json, f"Wrote the {what} to {file}.")


@with_agent
def import_(agent: "Agent", file: Path, as_json: Json = False) -> None:
    """Add an exported memory to this one."""
    added = agent.import_(file)
    parts = f"{count(added.episodes, 'episode')} and {count(added.claims, 'claim')}"
    show(added, as_json, f"Imported {count(added.lessons, 'new lesson')}, with {parts}.")
