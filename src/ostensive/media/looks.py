"""Anything that a caller can show, as one run of frames."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from ostensive.errors import InputError, LimitError
from ostensive.media.frames import Frame
from ostensive.media.pictures import NotAStillPicture, open_picture, picture_from_array, picture_from_image
from ostensive.media.sources import Source, Upload

Piece = Source | bytes | Image.Image | np.ndarray | Frame
Media = Piece | Sequence[Piece]
"""A photo, a video, a folder of frames, a Pillow image, an RGB array, a file's bytes, or a list of those."""


def frames_of(media: Media, on_broken: Callable[[InputError], None] | None = None) -> Iterator[Frame]:
    """The frames in order. With `on_broken`, a bad file among several is reported there and passed over."""
    pieces = pieces_of(media)
    if len(pieces) == 1 or on_broken is None:
        for piece in pieces:
            yield from _frames(piece)
        return
    errors = []
    for piece in pieces:
        try:
            for frame in _frames(piece):
                if frame.time is None:
                    frame.reduced(8)  # a cut-off JPEG shows only when it is decoded
                yield frame
        except LimitError:
            raise
        except InputError as error:
            errors.append(error)
    if len(errors) == len(pieces):
        raise errors[0]
    for broken in errors:
        on_broken(broken)


def pieces_of(media: Media) -> list[Piece]:
    """Single files and pictures, with lists and folders opened up."""
    if isinstance(media, list | tuple) or (isinstance(media, np.ndarray) and media.ndim == 4):
        if not len(media):
            raise InputError("the list of pictures is empty")
        return [piece for item in media for piece in pieces_of(item)]
    if isinstance(media, str | os.PathLike) and os.path.isdir(media):  # noqa: PTH112 (never raises)
        from ostensive.media.folders import media_files

        if not (files := media_files(Path(media))):
            raise InputError(f"the folder {media} holds no pictures or videos")
        return list(files)
    if isinstance(media, bytes):
        return [Upload("the data", media)]
    if isinstance(media, str | os.PathLike | Upload | Image.Image | np.ndarray | Frame):
        return [media]
    raise InputError(
        f"expected a path, a Pillow image, an RGB array or a list of those, not {type(media).__name__}"
    )


def name_of(media: Media) -> str:
    """A short name for where a look came from. Folders above it stay out of the memory."""
    if isinstance(media, list | tuple) and media:
        more = f" and {len(media) - 1} more" if len(media) > 1 else ""
        return (name_of(media[0]) or "a picture") + more
    name = Path(str(media)).name if isinstance(media, str | os.PathLike | Upload) else ""
    return name.encode(errors="replace").decode()


def _frames(piece: Piece) -> Iterator[Frame]:
    if isinstance(piece, Frame):
        yield piece
    elif isinstance(piece, np.ndarray):
        yield Frame.of(picture_from_array(piece))
    elif isinstance(piece, Image.Image):
        yield Frame.of(picture_from_image(piece))
    else:
        assert not isinstance(piece, bytes)
        try:
            frames: Iterator[Frame] = iter([open_picture(piece)])
        except NotAStillPicture:
            from ostensive.media.video import read_video

            frames = read_video(piece)
        yield from frames
