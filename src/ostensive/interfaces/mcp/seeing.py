"""Tools that show it things."""

from dataclasses import dataclass
from typing import Annotated

from mcp.server.mcpserver import Image
from mcp.types import CallToolResult
from pydantic import Field

from ostensive import limits
from ostensive.agent.results import (
    Answered,
    BulkReport,
    Example,
    Kind,
    LabelReport,
    Question,
    Recognition,
    Taught,
)
from ostensive.agent.watching.events import Event, Sighting
from ostensive.interfaces.mcp.shared import (
    ADDS,
    READS,
    Id,
    Images,
    Paths,
    Sides,
    Tools,
    UseCamera,
    illustrated,
    tool,
)
from ostensive.media.annotated import annotate
from ostensive.media.frames import Frame
from ostensive.media.pictures import to_jpeg

# Pictures are costly in a model's context.
SHOWN = 4
SHOWN_PER_QUESTION = 2
SHOWN_SIDE = 480
CAMERA_WATCH_SECONDS = 3.0


@dataclass(frozen=True)
class Examples:
    examples: list[Example]


@dataclass(frozen=True)
class Questions:
    questions: list[Question]
    total: int


@dataclass(frozen=True)
class Watched:
    events: list[Event]
    in_view: list[Sighting]
    """In the last frame."""


class Seeing(Tools):
    @tool(ADDS)
    def teach(
        self,
        label: str,
        paths: Paths = (),
        images: Images = (),
        camera: UseCamera = False,
        kind: Kind = "object",
        box: Sides = None,
    ) -> Taught:
        """Learn one look at an object, face or action under a name. Teach only what a person has confirmed."""
        return self._agent.teach(label, self._look(paths, images, camera, kind), kind=kind, box=box)

    @tool(ADDS)
    def teach_all(self, path: str, kind: Kind = "object", split: str | None = None) -> BulkReport:
        """Learn many labels from a folder with a subfolder for each, or from a CSV index with path and label."""
        return self._agent.teach_all(self._access.course(path, split), kind=kind, split=split)

    @tool(READS)
    def recognize(
        self,
        paths: Paths = (),
        images: Images = (),
        camera: UseCamera = False,
        kind: Kind = "object",
        box: Sides = None,
        explain: Annotated[bool, Field(description="Also show the most alike taught pictures.")] = False,
    ) -> Annotated[CallToolResult, Recognition]:
        """Say which taught thing one look shows. A null label means unknown; candidates are then only guesses."""
        seen = self._agent.recognize(
            self._look(paths, images, camera, kind), kind=kind, box=box, explain=explain
        )
        return self._illustrated(seen, [_captioned(example) for example in seen.nearest[:SHOWN]])

    @tool(ADDS)
    def watch(
        self,
        path: Annotated[str | None, Field(description="A video. Without it, the user's camera.")] = None,
        seconds: Annotated[float | None, Field(gt=0, le=limits.CLIP_SECONDS)] = None,
        kinds: list[Kind] | None = None,
        keep: Annotated[bool, Field(description="Keep unknown sightings for `questions`.")] = True,
    ) -> Annotated[CallToolResult, Watched]:
        """List what appears, leaves and happens in a video or, for 3 seconds by default, before the camera.

        Also shows the last frame with names drawn on it.
        """
        last: list[tuple[Frame, list[Sighting]]] = []

        def remember(frame: Frame, sightings: list[Sighting]) -> None:
            last[:] = [(frame, sightings)]

        source = self._access.camera if path is None else self._access.files(path)
        seconds = seconds or (CAMERA_WATCH_SECONDS if path is None else None)
        events = list(self._agent.watch(source, kinds=kinds, keep=keep, seconds=seconds, on_frame=remember))
        frame, in_view = last[0]
        picture = Frame.of(annotate(frame.pixels, in_view)).reduced(SHOWN_SIDE)
        caption = "The last frame, which is {}x{} pixels:".format(*frame.size)
        return illustrated(Watched(events, in_view), [(caption, to_jpeg(picture))])

    @tool(ADDS)
    def correct(
        self,
        label: str,
        paths: Paths = (),
        images: Images = (),
        camera: UseCamera = False,
        episode: Annotated[Id | None, Field(description="Correct this taught episode instead.")] = None,
        negated: Annotated[bool, Field(description="It is not this label.")] = False,
        kind: Kind = "object",
        box: Sides = None,
    ) -> Taught:
        """Put a wrong name right: say that a look is, or is not, this label."""
        media = (
            None if episode and not (paths or images or camera) else self._look(paths, images, camera, kind)
        )
        return self._agent.correct(label, media, negated=negated, kind=kind, box=box, episode=episode)

    @tool(READS)
    def labels(self, kind: Kind | None = None) -> list[LabelReport]:
        """List what is known by sight, with each label's accuracy and confusions."""
        return self._agent.labels(kind)

    @tool(READS)
    def examples(self, label: str, kind: Kind | None = None) -> Annotated[CallToolResult, Examples]:
        """List a label's episodes, typical ones first and likely mistakes last, and show the first few."""
        examples = self._agent.examples(label, kind)
        return self._illustrated(Examples(examples), map(_captioned, examples[:SHOWN]))

    @tool(READS)
    def picture(self, picture: Id) -> Image:
        """Show a stored picture by the number that another tool gave."""
        return Image(data=self._agent.picture(picture), format="jpeg")

    @tool(READS)
    def questions(
        self, kind: Kind | None = None, count: Annotated[int, Field(ge=1, le=20)] = SHOWN
    ) -> Annotated[CallToolResult, Questions]:
        """Show groups of unknown sightings that wait for a name, the most useful first."""
        questions = self._agent.questions(kind)
        pictures = [
            (f"Question {question.id}, sighting {sighting}:", picture)
            for question in questions[:count]
            for sighting, picture in zip(
                question.sightings[:SHOWN_PER_QUESTION], question.pictures, strict=False
            )
        ]
        return self._illustrated(Questions(questions[:count], len(questions)), pictures)

    @tool(ADDS)
    def answer(
        self,
        question: Id,
        label: str | None = None,
        only: Annotated[list[Id] | None, Field(description="Answer for just these of its sightings.")] = None,
        dismiss: Annotated[bool, Field(description="It needs no name; do not ask again.")] = False,
    ) -> Answered:
        """Name or dismiss a group from `questions`."""
        return self._agent.answer(question, label, only=only, dismiss=dismiss)


def _captioned(example: Example) -> tuple[str, int]:
    return f"Episode {example.episode}, taught as {example.label}:", example.picture
