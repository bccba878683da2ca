"""Routes that tell it things and ask about them."""

from typing import Annotated

from fastapi import APIRouter, File, Form, Request, UploadFile

from ostensive.errors import InputError
from ostensive.interfaces.cli.common import numbers
from ostensive.interfaces.http.inputs import IN_TURN, BoxField, Id, TheAgent, upload_of
from ostensive.knowledge.facts import Fact, Reply

router = APIRouter(tags=["talking"])


@router.post("/hear", dependencies=IN_TURN)
def hear(
    agent: TheAgent,
    request: Request,
    text: Annotated[str | None, Form()] = None,
    audio: Annotated[UploadFile | None, File(description="Speech, in place of the text.")] = None,
    scene: Annotated[list[UploadFile] | None, File(description="What was in view meanwhile.")] = None,
    speaker: Annotated[str | None, Form(description="Who “I” is.")] = None,
    box: BoxField = None,
    depth: Annotated[UploadFile | None, File(description="A depth image of the scene.")] = None,
    hand: Annotated[str | None, Form(description="The showing hand's pixel: `x,y`.")] = None,
) -> Reply:
    """Learns what the words tell and answers what they ask."""
    if request.headers.get("content-type", "").startswith("application/json"):
        raise InputError("send form fields, not JSON: a turn can carry files")
    return agent.hear(
        text,
        audio=upload_of(audio) if audio else None,
        scene=[upload_of(file) for file in scene] if scene else None,
        speaker=speaker,
        box=numbers(box),
        depth=upload_of(depth) if depth else None,
        hand=numbers(hand),
    )


@router.get("/facts")
def facts(
    agent: TheAgent,
    subject: str | None = None,
    relation: str | None = None,
    object: str | None = None,
    speaker: str | None = None,
    history: bool = False,
) -> list[Fact]:
    """Lists what it believes, oldest first. `history` adds what was replaced or overruled."""
    return agent.facts(subject, relation, object, speaker=speaker, history=history)


@router.get("/search")
def search(agent: TheAgent, words: str = "", count: Id = 200) -> list[Fact]:
    """Lists the believed facts that hold all these words, newest first."""
    return agent.search(words, count)
