"""Routes that look after a memory."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, UploadFile
from fastapi.responses import FileResponse

from ostensive.agent.results import Forgotten, Imported, Kind
from ostensive.interfaces.http.inputs import IN_TURN, Body, Id, TheAgent, upload_of
from ostensive.store.lessons import Lesson

router = APIRouter(tags=["upkeep"])


class OfAnyKind(Body):
    kind: Kind | None = None
    """Reach only the pictures of this kind, and no facts."""


class Renaming(OfAnyKind):
    old: str
    new: str


@router.post("/rename")
def rename(agent: TheAgent, renaming: Renaming) -> Lesson:
    """Gives a label or a person another name."""
    return agent.rename(renaming.old, renaming.new, kind=renaming.kind)


class Merging(OfAnyKind):
    label: str
    into: str


@router.post("/merge")
def merge(agent: TheAgent, merging: Merging) -> Lesson:
    """Joins two names that mean the same thing."""
    return agent.merge(merging.label, merging.into, kind=merging.kind)


class Forgetting(OfAnyKind):
    name: str


@router.post("/forget")
def forget(agent: TheAgent, forgetting: Forgetting) -> Forgotten:
    """Erases a thing or a person. It cannot be undone."""
    return agent.forget(forgetting.name, kind=forgetting.kind)


@router.get("/lessons")
def lessons(agent: TheAgent, count: Id = 20) -> list[Lesson]:
    """Lists the latest changes, newest first."""
    return agent.lessons(count)


class Undoing(Body):
    lesson: Id | None = None
    """Without it, the last change, whichever client made it."""


@router.post("/undo")
def undo(agent: TheAgent, undoing: Undoing) -> list[Lesson]:
    """Takes back one lesson."""
    return agent.undo(undoing.lesson)


@router.get("/revision")
def revision(agent: TheAgent) -> str:
    """Gives a word that changes whenever any process changes the memory. It is cheap enough to poll."""
    return agent.revision


def _scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="ostensive-") as folder:
        yield Path(folder)


@router.get(
    "/export",
    response_class=FileResponse,
    responses={200: {"content": {"application/octet-stream": {}}}},
    dependencies=IN_TURN,
)
def export(
    agent: TheAgent,
    folder: Annotated[Path, Depends(_scratch_folder)],
    format: Literal["zip", "json", "ttl", "graphml"] = "zip",
) -> FileResponse:
    """Gives the whole memory as a zip archive, or its graph in one of the other formats."""
    path = folder / f"memory.{format}"
    agent.export(path)
    return FileResponse(path, media_type="application/octet-stream", filename=path.name)


@router.post("/import", dependencies=IN_TURN)
def import_archive(agent: TheAgent, archive: UploadFile) -> Imported:
    """Adds an exported memory to this one."""
    return agent.import_(upload_of(archive))
