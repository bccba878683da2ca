"""Writes a video with names and regions drawn on it."""

import os
import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol, Self

import av
import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ostensive.errors import InputError
from ostensive.media.frames import Box, Frame, Picture, resize

FORMATS = {".mp4": "mp4", ".mov": "mov", ".mkv": "matroska"}
TICKS = 1000
BACKLOG = 16
COLOURS = (87, 214, 141), (96, 181, 255), (255, 138, 180), (190, 160, 255), (90, 220, 220), (200, 226, 90)
UNKNOWN_COLOUR = 255, 190, 70


class Mark(Protocol):
    @property
    def label(self) -> str | None: ...

    @property
    def box(self) -> Box: ...


def annotate(picture: Picture, marks: Sequence[Mark]) -> Picture:
    """A copy of the picture with each mark's box and name."""
    drawn = picture.copy()
    height, width = drawn.shape[:2]
    text_size = max(12, min(width, height) // 24)
    captions: list[Box] = []
    for mark in marks:
        colour = COLOURS[zlib.crc32(mark.label.encode()) % len(COLOURS)] if mark.label else UNKNOWN_COLOUR
        left, top, right, bottom = mark.box
        cv2.rectangle(drawn, (left, top), (right - 1, bottom - 1), colour, max(2, text_size // 8))
        caption = _caption(mark.label or "unknown", text_size, colour)[:height, :width]
        tall, wide = caption.shape[:2]
        left, top = max(0, min(left, width - wide)), max(0, top - tall)
        for other in sorted(captions, key=lambda box: box.top):
            if left < other.right and other.left < left + wide and abs(top - other.top) < tall:
                top = other.bottom
        top = min(top, height - tall)
        drawn[top : top + tall, left : left + wide] = caption
        captions.append(Box(left, top, left + wide, top + tall))
    return drawn


class AnnotatedVideo:
    """Encodes on a thread of its own. It never replaces a file, and makes none until the first frame."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path)
        if self._path.suffix.lower() not in FORMATS:
            raise InputError(f"the name of the annotated video must end in {', '.join(FORMATS)}")
        if os.path.lexists(path):
            raise InputError(f"{path} exists already; remove it or choose another name")
        if not self._path.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no such folder")
        self._stream: av.VideoStream | None = None
        self._tick = -1
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="video")
        self._pending: deque[Future[None]] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._worker.shutdown()
        with self._explained():
            if self._stream:
                with self._container:
                    self._container.mux(self._stream.encode())
            for work in self._pending:
                work.result()

    def write(self, frame: Frame, marks: Sequence[Mark], *, wait: bool = True) -> None:
        """Without `wait`, the frame is left out when the encoder is too far behind."""
        with self._explained():
            while self._pending and (self._pending[0].done() or (wait and len(self._pending) >= BACKLOG)):
                self._pending.popleft().result()
        if len(self._pending) < BACKLOG:
            self._pending.append(self._worker.submit(self._encode, frame, marks))

    def _encode(self, frame: Frame, marks: Sequence[Mark]) -> None:
        if self._stream is None:
            self._stream, self._start = self._open(*frame.size), frame.time or 0.0
        codec = self._stream.codec_context
        picture = resize(annotate(frame.pixels, marks), codec.width, codec.height)
        encoded = av.VideoFrame.from_ndarray(picture, format="rgb24")
        encoded.pts = self._tick = max(round(((frame.time or 0.0) - self._start) * TICKS), self._tick + 1)
        self._container.mux(self._stream.encode(encoded))

    def _open(self, width: int, height: int) -> av.VideoStream:
        # Written in fragments, so that it still plays if the power fails.
        file_format, options = FORMATS[self._path.suffix.lower()], {"flush_packets": "1"}
        if file_format != "matroska":
            options["movflags"] = "hybrid_fragmented+frag_keyframe"
        self._container = av.open(str(self._path.absolute()), "w", file_format, container_options=options)
        quality = {"preset": "superfast", "tune": "zerolatency", "crf": "23", "g": "60"}
        stream = self._container.add_stream("h264", rate=30, options=quality)
        codec = stream.codec_context
        codec.time_base = Fraction(1, TICKS)
        # H.264 needs even sides.
        codec.width, codec.height = width + width % 2, height + height % 2
        return stream

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except av.FFmpegError as error:
            raise InputError(f"cannot write {self._path}: {error.strerror}") from None


@lru_cache(maxsize=64)
def _caption(text: str, size: int, colour: tuple[int, int, int]) -> Picture:
    # Pillow's own font has no accents, Greek or Cyrillic.
    matplotlib = find_spec("matplotlib")
    assert matplotlib is not None
    font = ImageFont.truetype(Path(str(matplotlib.origin)).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf", size)
    image = Image.new("RGB", (round(font.getlength(text)) + size, size * 3 // 2), colour)
    ImageDraw.Draw(image).text((size // 2, image.height // 2), text, (16, 20, 24), font, anchor="lm")
    return np.asarray(image)
