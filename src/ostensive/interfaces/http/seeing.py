"""Routes that show it things."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from ostensive.agent.results import Answered, Example, Kind, LabelReport, Question, Recognition, Taught
from ostensive.interfaces.http.inputs import IN_TURN, ALook, Body, Id, TheAgent

router = APIRouter(tags=["seeing"])


@router.post("/teach", dependencies=IN_TURN)
def teach(agent: TheAgent, label: Annotated[str, Form()], look: ALook) -> Taught:
    """Learns one episode."""
    return agent.teach(label, look.media, kind=look.kind, box=look.box)


@router.post("/recognize", dependencies=IN_TURN)
def recognize(
    agent: TheAgent,
    look: ALook,
    explain: Annotated[bool, Form(description="Add the nearest taught pictures.")] = False,
    keep: Annotated[bool, Form(description="Keep an unknown sighting for the questions.")] = False,
) -> Recognition:
    """Says what something is. The label is null when it is unknown."""
    return agent.recognize(look.media, kind=look.kind, box=look.box, explain=explain, keep=keep)


@router.post("/correct", dependencies=IN_TURN)
def correct(
    agent: TheAgent,
    label: Annotated[str, Form()],
    look: ALook,
    negated: Annotated[bool, Form(description="It is not this label.")] = False,
) -> Taught:
    """Puts a wrong name right."""
    return agent.correct(label, look.media, negated=negated, kind=look.kind, box=look.box)


class EpisodeCorrection(Body):
    label: str
    negated: bool = False
    """It is not this label."""


@router.post("/episodes/{episode}/correct")
def correct_episode(agent: TheAgent, episode: Id, correction: EpisodeCorrection) -> Taught:
    """Gives a taught episode another label."""
    return agent.correct(correction.label, episode=episode, negated=correction.negated)


@router.get("/labels")
def labels(agent: TheAgent, kind: Kind | None = None) -> list[LabelReport]:
    """Lists what it knows by sight, and how well."""
    return agent.labels(kind)


@router.get("/examples")
def examples(agent: TheAgent, label: str, kind: Kind | None = None) -> list[Example]:
    """Lists a label's newest episodes: representative ones first, likely mistakes last."""
    return agent.examples(label, kind)


@router.get("/pictures/{picture}", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}})
def picture(agent: TheAgent, picture: Id) -> Response:
    """Gives a stored picture."""
    return Response(agent.picture(picture), media_type="image/jpeg")


@router.get("/questions")
def questions(agent: TheAgent, kind: Kind | None = None) -> list[Question]:
    """Lists the unknown sightings, grouped by likeness, most useful first."""
    return agent.questions(kind)


class Answer(Body):
    question: Id
    label: str | dict[str, list[Id]] | None = None
    """One name for the group, or the sightings that each of several names applies to."""
    only: list[Id] | None = None
    """The sightings that the answer is for. Without it, the group as it stands when the answer arrives."""
    dismiss: bool = False


@router.post("/answer", dependencies=IN_TURN)
def answer(agent: TheAgent, answer: Answer) -> Answered:
    """Names or dismisses a group of sightings."""
    return agent.answer(answer.question, answer.label, only=answer.only, dismiss=answer.dismiss)
