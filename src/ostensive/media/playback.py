"""Recordings of any length, as frames that all have a time."""

import math
import os
from collections.abc import Generator, Iterable
from itertools import islice

import numpy as np
from PIL import Image

from ostensive.errors import InputError
from ostensive.media.frames import Frame
from ostensive.media.looks import Piece, frames_of, pieces_of
from ostensive.media.pictures import NotAStillPicture, open_picture
from ostensive.media.sources import Upload

Recording = Piece | Iterable[Piece | tuple[float, Piece]]
"""A video, a folder of frames, or any iterable of pictures or of (seconds, picture)."""


def play(recording: Recording, fps: float) -> Generator[Frame]:
    """Pictures without a time are `1 / fps` apart, and each video carries on from the one before."""
    if not 0 < fps < math.inf:
        raise InputError(f"the frame rate must be above zero, not {fps}")
    is_one = isinstance(recording, str | bytes | os.PathLike | Upload | Image.Image | Frame | np.ndarray)
    items = recording if isinstance(recording, Iterable) and not is_one else [recording]
    start = 0.0
    for item in items:
        if isinstance(item, tuple) and len(item) == 2 and isinstance(item[0], int | float | np.number):
            yield single_frame(item[1]).at(float(item[0]))
        elif isinstance(item, Frame) and item.time is not None:
            yield item
        else:
            for piece in pieces_of(item):  # type: ignore[arg-type]
                offset = start
                for frame in _frames(piece):
                    time = offset + (frame.time or 0.0)
                    start = time + 1 / fps
                    yield frame.at(time)


def single_frame(picture: Piece) -> Frame:
    if isinstance(picture, np.ndarray):
        # Camera libraries hand out the same buffer again and again.
        picture = picture.copy()
    frame, *more = islice(frames_of(picture), 2)
    if more:
        raise InputError("expected one picture, not a video or several")
    return frame


def _frames(piece: Piece) -> Iterable[Frame]:
    if not isinstance(piece, str | os.PathLike | Upload):
        return [single_frame(piece)]
    try:
        return [open_picture(piece)]
    except NotAStillPicture:
        from ostensive.media.video import read_video

        return read_video(piece, max_seconds=math.inf)
