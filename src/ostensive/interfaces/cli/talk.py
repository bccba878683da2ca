"""Commands of the knowledge track."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ostensive.errors import InputError
from ostensive.interfaces.cli.common import (
    BoxOption,
    Json,
    numbers,
    show,
    show_json,
    show_table,
    tell,
    warn,
    with_agent,
)

if TYPE_CHECKING:
    from ostensive import Agent
    from ostensive.media.audio import Samples

Speaker = Annotated[
    str | None,
    typer.Option("--speaker", "-s", help='Who "I" is. [default: whoever last introduced themselves]'),
]


@with_agent
def say(
    agent: "Agent",
    text: Annotated[str | None, typer.Argument(help="The words, unless they are spoken.")] = None,
    audio: Annotated[Path | None, typer.Option(help="A sound file or a video with the words.")] = None,
    listen: Annotated[bool, typer.Option("--listen", help="Take the words from the microphone.")] = False,
    scene: Annotated[
        Path | None, typer.Option(help="A photo or video of the speaker and what they show.")
    ] = None,
    depth: Annotated[Path | None, typer.Option(help="A depth image that lines up with the scene.")] = None,
    box: BoxOption = None,
    hand: Annotated[str | None, typer.Option(metavar="X,Y", help="The pixel where the hand is.")] = None,
    speaker: Speaker = None,
    as_json: Json = False,
) -> None:
    """Tell it something or ask it something, typed or spoken, perhaps while showing a thing."""
    if listen and (audio or text is not None):
        raise InputError("--listen takes the place of typed words and of --audio")
    sound = _spoken_turn() if listen else audio
    reply = agent.hear(
        text, audio=sound, scene=scene, speaker=speaker, box=numbers(box), depth=depth, hand=numbers(hand)
    )
    if reply.transcript and not as_json:
        warn(f"heard: {reply.transcript}")
    show(reply, as_json, reply.text)


def _spoken_turn() -> "Samples":
    from ostensive.perception.microphone import record

    warn("Listening...")
    return record()


@with_agent
def chat(agent: "Agent", speaker: Speaker = None, as_json: Json = False) -> None:
    """Talk line by line, until "quit" or the end of the input."""
    is_typed = sys.stdin.isatty()
    if is_typed:
        warn('Tell me things or ask me about them. "quit" ends the chat.')
    while True:
        try:
            line = input("> " if is_typed else "").lstrip("\ufeff").strip()
        except EOFError:
            return
        except UnicodeDecodeError:
            raise InputError(f"the input is not {sys.stdin.encoding} text") from None
        if line.lower() in ("quit", "exit"):
            return
        if line:
            try:
                reply = agent.hear(line, speaker=speaker)
                show(reply, as_json, reply.text)
            except InputError as error:
                warn(f"error: {error}")


@with_agent
def facts(
    agent: "Agent",
    subject: Annotated[str | None, typer.Option(help="Only facts with this subject.")] = None,
    relation: Annotated[str | None, typer.Option(help="Only this relation, by name or wording.")] = None,
    object: Annotated[str | None, typer.Option(help="Only facts with this object.")] = None,
    speaker: Annotated[
        str | None, typer.Option("--speaker", "-s", help="Only what this person said.")
    ] = None,
    history: Annotated[bool, typer.Option("--history", help="Add what was replaced or overruled.")] = False,
    as_json: Json = False,
) -> None:
    """List what it believes, and who said so."""
    found = agent.facts(subject=subject, relation=relation, object=object, speaker=speaker, history=history)
    if as_json or not found:
        return show(found, as_json, "There are no such facts.")
    rows = [
        [
            fact.text,
            fact.relation,
            ", ".join(dict.fromkeys(each.speaker or "?" for each in fact.evidence)),
            fact.time,
            fact.evidence[-1].lesson,
            "believed" if fact.believed else f"lost to {fact.lost_to}",
        ]
        for fact in found
    ]
    show_table(["Fact", "Relation", "Said by", "When", "Lesson", "Standing"], rows)


@with_agent
def parse(agent: "Agent", text: str, as_json: Json = False) -> None:
    """Print each sentence's derivation. Nothing is stored."""
    derivations = agent.parse(text)
    if as_json:
        return show_json(derivations)
    for each in derivations:
        tell(each.tree or f'No derivation of "{each.sentence}".')


@with_agent
def relations(
    agent: "Agent",
    name: Annotated[str | None, typer.Argument(help="The relation to declare or extend.")] = None,
    wording: Annotated[list[str] | None, typer.Option(help='A verb for it, such as "looks after".')] = None,
    inverse: Annotated[list[str] | None, typer.Option(help="A verb said from the object's side.")] = None,
    role: Annotated[list[str] | None, typer.Option(help='A noun for its subject, such as "mentor".')] = None,
    inverse_role: Annotated[list[str] | None, typer.Option(help="A noun for its object.")] = None,
    symmetric: Annotated[bool, typer.Option("--symmetric", help="It holds both ways.")] = False,
    single_valued: Annotated[
        bool, typer.Option("--single-valued", help="A new value displaces the old.")
    ] = False,
    changing: Annotated[
        bool, typer.Option("--changing", help="The latest report holds, whoever gave it.")
    ] = False,
    as_json: Json = False,
) -> None:
    """List the relations, or declare one or add wordings to it. Options can be repeated."""
    if name is None:
        found = agent.relations()
    else:
        found = [
            agent.define_relation(
                name,
                wording or (),
                inverse_wordings=inverse or (),
                roles=role or (),
                inverse_roles=inverse_role or (),
                symmetric=symmetric,
                single_valued=single_valued,
                changing=changing,
            )
        ]
    if as_json:
        return show_json(found)
    rows = [
        [
            each.name,
            ", ".join((*each.wordings, *each.roles)),
            ", ".join((*each.inverse_wordings, *each.inverse_roles)),
            ", ".join(
                flag.replace("_", "-")
                for flag in ("symmetric", "single_valued", "changing")
                if getattr(each, flag)
            ),
        ]
        for each in found
    ]
    show_table(["Relation", "Said as", "Inverse", "Properties"], rows)
