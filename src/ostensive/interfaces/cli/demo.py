"""A short tour on real photos, in a memory that is thrown away afterwards."""

import tempfile
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ostensive.errors import missing_extra
from ostensive.interfaces.cli.common import Json, show

if TYPE_CHECKING:
    from ostensive import Agent
    from ostensive.media.frames import Picture

NEXT_STEPS = """
Try it on your own things (in a clone, first run: . .venv/bin/activate):
  ostensive teach mug mug.mp4
  ostensive recognize desk.jpg --explain
  ostensive chat
  ostensive serve        # a web page that uses your camera and microphone"""

Step = tuple[str, str]
"""What was done, and what came of it."""


def demo(
    memory: Annotated[
        Path | None,
        typer.Option("--memory", "-m", metavar="DIR", help="Keep the demo's memory in this folder."),
    ] = None,
    as_json: Json = False,
) -> None:
    """See it learn, recognise, admit ignorance and hold a conversation."""
    from ostensive import Agent

    photos = _photos()
    with (
        nullcontext(str(memory)) if memory else tempfile.TemporaryDirectory() as folder,
        Agent(folder) as agent,
    ):
        for action, outcome in chain(_showing(agent, photos), _telling(agent, photos)):
            show({"step": action, "outcome": outcome}, as_json, f"{action:<58}{outcome}")
    if not as_json:
        print(NEXT_STEPS)


def _showing(agent: "Agent", photos: dict[str, "Picture"]) -> Iterator[Step]:
    for label in ("cup", "cat", "rocket"):
        agent.teach(label, photos[label])
        yield f"Teach the {label} from one photo", "learned"
    for label in ("cup", "cat", "rocket"):
        yield (
            f"Show the {label} closer, tilted and dimmer",
            agent.recognize(_changed(photos[label])).label or "unknown",
        )
    yield (
        "Show a motorcycle, which was never taught",
        agent.recognize(photos["motorcycle"]).label or "unknown",
    )


def _telling(agent: "Agent", photos: dict[str, "Picture"]) -> Iterator[Step]:
    turns = [
        ("I am Wang.", None),
        ("I like this.", "cat"),
        ("This is mine.", "cup"),
        ("I want this.", "motorcycle"),
        ("It's a motorcycle.", None),
        ("Li and I are friends.", None),
        ("Whose is this?", "cup"),
        ("Who wants this?", "motorcycle"),
        ("Who told you that?", None),
    ]
    for words, shown in turns:
        # Each time, the thing is seen a little differently.
        photo = _changed(photos[shown], tilt=6 if words.endswith("?") else -4) if shown else None
        action = f'Say "{words}"' + (f", showing the {shown}" if shown else "")
        yield action, agent.hear(words, scene=photo).text


def _photos() -> dict[str, "Picture"]:
    try:
        from skimage import data
    except ImportError:
        raise missing_extra("The demo", "demo") from None
    return {
        "cup": data.coffee(),
        "cat": data.chelsea(),
        "rocket": data.rocket(),
        "motorcycle": data.stereo_motorcycle()[0],
    }


def _changed(photo: "Picture", tilt: float = 6) -> "Picture":
    import numpy as np
    from PIL import Image, ImageEnhance, ImageOps

    image = Image.fromarray(photo).rotate(tilt, Image.Resampling.BICUBIC)
    return np.asarray(ImageEnhance.Brightness(ImageOps.crop(image, image.height // 9)).enhance(0.8))
