"""What the tools share: their arguments, their marks, and results with pictures."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

from mcp.server.mcpserver import Image
from mcp.types import CallToolResult, ContentBlock, TextContent, ToolAnnotations
from pydantic import Field
from pydantic_core import to_json, to_jsonable_python

from ostensive import Agent
from ostensive.errors import InputError
from ostensive.interfaces.mcp.access import Access
from ostensive.media.looks import Piece

CAMERA_SECONDS = {"object": 1.0, "face": 1.0, "action": 3.0}

READS = ToolAnnotations(read_only_hint=True, destructive_hint=False, open_world_hint=False)
ADDS = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
DESTROYS = ToolAnnotations(read_only_hint=False, destructive_hint=True, open_world_hint=False)

Id = Annotated[int, Field(ge=1, le=2**53 - 1)]
Paths = Annotated[
    tuple[str, ...], Field(description="Photos, a video or a folder of frames, under an allowed folder.")
]
Images = Annotated[tuple[str, ...], Field(description="Photos or a clip, each a file's bytes in base64.")]
UseCamera = Annotated[bool, Field(description="Look through the user's camera now.")]
Sides = Annotated[
    Annotated[list[float], Field(min_length=4, max_length=4)] | None,
    Field(description="Look only here: left, top, right, bottom in pixels."),
]

Method = TypeVar("Method", bound=Callable[..., Any])


def tool(annotations: ToolAnnotations) -> Callable[[Method], Method]:
    """Marks a method as a tool. Its docstring is what the model reads."""

    def mark(method: Method) -> Method:
        method.annotations = annotations  # type: ignore[attr-defined]
        return method

    return mark


class Tools:
    def __init__(self, agent: Agent, access: Access) -> None:
        self._agent = agent
        self._access = access

    def _look(self, paths: Paths, images: Images, camera: bool, kind: str) -> list[Piece]:
        if not (paths or images or camera):
            raise InputError("there is nothing to look at: give `paths`, `images` or `camera`")
        return self._access.media(paths, images, CAMERA_SECONDS[kind] if camera else 0)

    def _illustrated(self, result: object, pictures: Iterable[tuple[str, int]]) -> CallToolResult:
        return illustrated(result, [(caption, self._agent.picture(picture)) for caption, picture in pictures])


def illustrated(result: object, jpegs: Iterable[tuple[str, bytes]]) -> CallToolResult:
    """The result, followed by each picture under its caption."""
    content: list[ContentBlock] = [TextContent(type="text", text=to_json(result).decode())]
    for caption, jpeg in jpegs:
        content += [
            TextContent(type="text", text=caption),
            Image(data=jpeg, format="jpeg").to_image_content(),
        ]
    return CallToolResult(content=content, structured_content=to_jsonable_python(result))
