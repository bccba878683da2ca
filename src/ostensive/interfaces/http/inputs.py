"""What the routes share: the agent, uploads, and turns at the processor."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, File, Form, UploadFile
from pydantic import BaseModel, ConfigDict, Field
from starlette.requests import HTTPConnection

from ostensive import Agent
from ostensive.agent.results import Kind
from ostensive.interfaces.cli.common import numbers
from ostensive.media.sources import Upload

# The largest whole number that survives JSON in every language.
Id = Annotated[int, Field(ge=1, le=2**53 - 1)]
FILE_NAME_CHARACTERS = 255

KindField = Annotated[Kind, Form()]
BoxField = Annotated[
    str | None, Form(description="Look only here: `left,top,right,bottom` in pixels of the upright picture.")
]


class Body(BaseModel):
    """A misspelt field is refused: passed over, it could turn `undo` or `forget` on the wrong thing."""

    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


async def _agent(connection: HTTPConnection) -> Agent:
    agent: Agent = connection.app.state.agent
    return agent


TheAgent = Annotated[Agent, Depends(_agent)]


async def _take_turn(connection: HTTPConnection) -> AsyncIterator[None]:
    async with connection.app.state.turns:
        yield


IN_TURN = [Depends(_take_turn)]
"""For routes that run a model. They queue here, not for a thread, so that light requests never wait for them."""


def upload_of(file: UploadFile) -> Upload:
    with file.file as content:
        return Upload((file.filename or "the upload")[-FILE_NAME_CHARACTERS:], content.read())


@dataclass(frozen=True)
class Shown:
    media: list[Upload]
    kind: Kind
    box: list[float] | None


async def _shown(
    media: Annotated[list[UploadFile], File(description="One look: a photo, a clip, or several photos.")],
    kind: KindField = "object",
    box: BoxField = None,
) -> Shown:
    return Shown([upload_of(file) for file in media], kind, numbers(box))


ALook = Annotated[Shown, Depends(_shown)]
