"""Commands for the questions that it has about unknown sightings."""

import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ostensive.errors import InputError, OstensiveError
from ostensive.interfaces.cli.common import AnyKind, Json, count, show, show_table, tell, warn, with_agent

if TYPE_CHECKING:
    from ostensive import Agent, Question
    from ostensive.agent.results import Answered

NO_QUESTIONS = "No questions. Unknown sightings come from `watch` and `recognize --keep`."
HOW_TO_ANSWER = (
    'Type a name, or split the group by its numbers: "mug: 4 7; cup: 9". "-" dismisses it; Enter skips it.'
)


@with_agent
def questions(
    agent: "Agent",
    kind: AnyKind = None,
    sheets: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save a contact sheet of each group here.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List the groups of unknown sightings, most useful first."""
    found = agent.questions(kind)
    if sheets:
        sheets.mkdir(parents=True, exist_ok=True)
        for question in found:
            _save_sheet(agent, question, sheets)
    if as_json or not found:
        return show(found, as_json, NO_QUESTIONS)
    rows = [[each.id, each.kind, len(each.sightings), each.suggestion or ""] for each in found]
    show_table(["Question", "Kind", "Sightings", "Nearest label"], rows)
    tell("\nTo go through them with pictures: ostensive answer")


@with_agent
def answer(
    agent: "Agent",
    question: Annotated[int | None, typer.Argument(help="Its number. [default: ask each in turn]")] = None,
    label: Annotated[str | None, typer.Argument(help="What the group shows.")] = None,
    only: Annotated[
        list[int] | None, typer.Option(metavar="SIGHTING", help="Just this one; can be repeated.")
    ] = None,
    dismiss: Annotated[bool, typer.Option("--dismiss", help="It is of no interest.")] = False,
    as_json: Json = False,
) -> None:
    """Name, split or dismiss groups of unknown sightings."""
    if question is not None:
        answered = agent.answer(question, label, only=only or None, dismiss=dismiss)
        return show(answered, as_json, _outcome(answered))
    if only or dismiss:
        raise InputError("--only and --dismiss need the number of a question")
    skipped: set[int] = set()
    with tempfile.TemporaryDirectory(prefix="ostensive-") as folder:
        while waiting := [each for each in agent.questions() if each.id not in skipped]:
            _present(agent, waiting[0], Path(folder))
            try:
                if reply := input("> ").strip():
                    answered = _apply(agent, waiting[0], reply)
                    show(answered, as_json, _outcome(answered))
                else:
                    skipped.update(waiting[0].sightings)
            except EOFError:
                return
            except OstensiveError as error:
                warn(error)
    warn("That was the last question." if skipped else NO_QUESTIONS)


def _present(agent: "Agent", question: "Question", folder: Path) -> None:
    sheet = _save_sheet(agent, question, folder)
    if sys.stderr.isatty():
        from ostensive.interfaces.cli.sheets import draw_in_terminal

        draw_in_terminal([agent.picture(picture) for picture in question.pictures[:8]], question.sightings)
    nearest = f" The nearest label is {question.suggestion}." if question.suggestion else ""
    warn(
        f"What is this {question.kind}? {count(len(question.sightings), 'sighting')}, shown in {sheet}.{nearest}"
    )
    warn(HOW_TO_ANSWER)


def _apply(agent: "Agent", question: "Question", reply: str) -> "Answered":
    if reply == "-":
        return agent.answer(question, dismiss=True)
    parts = [part.rpartition(":") for part in reply.split(";") if part.strip()]
    split = {name: ids.replace(",", " ").split() for name, _, ids in parts}
    if all(name and ids and all(map(str.isdecimal, ids)) for name, ids in split.items()):
        return agent.answer(question, {name: [int(each) for each in ids] for name, ids in split.items()})
    return agent.answer(question, reply)


def _save_sheet(agent: "Agent", question: "Question", folder: Path) -> Path:
    from ostensive.interfaces.cli.sheets import SHEET_PICTURES, contact_sheet

    path = folder / f"question-{question.id}.jpg"
    jpegs = [agent.picture(picture) for picture in question.pictures[:SHEET_PICTURES]]
    contact_sheet(jpegs, question.sightings).save(path, quality=90)
    return path


def _outcome(answered: "Answered") -> str:
    done = (
        f"Dismissed {count(answered.dismissed, 'sighting')}"
        if answered.dismissed
        else f"Learned from {count(answered.named, 'sighting')}"
    )
    more = f", which settles {answered.resolved} more" if answered.resolved else ""
    return f"{done}{more}; {answered.waiting} left (lesson {answered.lesson})."
