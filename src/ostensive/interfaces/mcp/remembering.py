"""Tools that tell it facts, ask it, and keep its memory in order."""

from typing import Annotated

from pydantic import Field

from ostensive.agent.results import Forgotten, Kind
from ostensive.interfaces.mcp.access import decoded
from ostensive.interfaces.mcp.shared import (
    ADDS,
    DESTROYS,
    READS,
    Id,
    Images,
    Paths,
    Sides,
    Tools,
    UseCamera,
    tool,
)
from ostensive.knowledge.facts import Fact, Reply
from ostensive.store.lessons import Lesson


class Remembering(Tools):
    @tool(ADDS)
    def hear(
        self,
        text: str | None = None,
        speaker: Annotated[str | None, Field(description='Who "I" is.')] = None,
        paths: Paths = (),
        images: Images = (),
        camera: UseCamera = False,
        box: Sides = None,
        audio_path: Annotated[str | None, Field(description="Speech in a file, instead of text.")] = None,
        audio: Annotated[str | None, Field(description="The same, as a file's bytes in base64.")] = None,
    ) -> Reply:
        """Tell a fact or ask a question in short, plain English: "Wang likes tea", "Whose mug is this?".

        Give a scene (paths, images or camera) for "this". Empty `answers` means that it does not know.
        """
        scene = self._look(paths, images, camera, "object") if paths or images or camera else None
        sound = (
            self._access.path(audio_path) if audio_path else decoded(audio, "the audio") if audio else None
        )
        return self._agent.hear(text, audio=sound, scene=scene, speaker=speaker, box=box)

    @tool(READS)
    def facts(
        self,
        subject: str | None = None,
        relation: str | None = None,
        object: str | None = None,
        speaker: str | None = None,
        history: Annotated[bool, Field(description="Add what was replaced or overruled.")] = False,
    ) -> list[Fact]:
        """List what is believed, with who said it and when."""
        return self._agent.facts(subject, relation, object, speaker=speaker, history=history)

    @tool(READS)
    def lessons(self, count: Annotated[int, Field(ge=1, le=1000)] = 20) -> list[Lesson]:
        """List the newest changes to the memory."""
        return self._agent.lessons(count)

    @tool(DESTROYS)
    def rename(self, old: str, new: str, kind: Kind | None = None) -> Lesson:
        """Give a thing or a person another name, in pictures and facts."""
        return self._agent.rename(old, new, kind=kind)

    @tool(DESTROYS)
    def merge(self, label: str, into: str, kind: Kind | None = None) -> Lesson:
        """Make two names one."""
        return self._agent.merge(label, into, kind=kind)

    @tool(DESTROYS)
    def undo(self, lesson: Id | None = None) -> list[Lesson]:
        """Take back a lesson for good. Without a number it is the last change, whoever made it."""
        return self._agent.undo(lesson)

    @tool(DESTROYS)
    def forget(self, name: str, kind: Kind | None = None) -> Forgotten:
        """Erase a thing or a person, with their pictures and facts. This cannot be undone."""
        return self._agent.forget(name, kind=kind)
