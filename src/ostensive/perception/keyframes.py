"""Picking the few frames of a look that are worth encoding."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ostensive.media.frames import Box, Frame, Picture, resize
from ostensive.perception.views import is_blank, miniature

THUMBNAIL = 16
# Thumbnails closer than this, in units of their own contrast, are near copies.
NEAR_COPY = 0.12
# Sensor noise in grey levels. It keeps a blank picture's contrast from being zero.
NOISE = 4.0
# Frames of a video are looked at no more often than this, in seconds.
GLANCE = 0.09
# A strip is shrunk further, until it is no longer than this many times the usual short side.
LONGEST = 4


def key_frames(frames: Iterable[Frame], box: Box | None, most: int, short_side: int) -> list[Picture]:
    """At most `most` unlike pictures, in order and spread over the look, shrunk to `short_side`.

    One picture more than that is held at a time: the one that adds least to the rest then makes room.
    A blank frame, such as the black that a clip fades in from, is kept only if there is nothing else.
    """
    kept: list[_Candidate] = []
    last_glance = -np.inf
    for index, frame in enumerate(frames):
        if frame.time is not None:
            if 0 <= frame.time - last_glance < GLANCE:
                continue
            last_glance = frame.time
        part = Frame.of(box.cut(frame.pixels)) if box else frame
        picture = part.reduced(
            max(1, min(short_side, LONGEST * short_side * min(part.size) // max(part.size)))
        )
        candidate = _Candidate(index, picture.copy())
        if kept and (candidate.is_blank or _distances([candidate], kept).min() < NEAR_COPY):
            continue
        kept = [earlier for earlier in kept if not earlier.is_blank]
        kept.append(candidate)
        if len(kept) > most:
            del kept[_least_needed(kept)]
    return [candidate.picture for candidate in kept]


@dataclass
class _Candidate:
    """Measured only when there is another frame to compare with."""

    index: int
    picture: Picture

    @cached_property
    def small(self) -> np.ndarray:
        return miniature(self.picture)

    @cached_property
    def is_blank(self) -> bool:
        return is_blank(self.small)

    @cached_property
    def thumbnail(self) -> np.ndarray:
        thumbnail = resize(self.small, THUMBNAIL, THUMBNAIL).ravel()
        return thumbnail / (thumbnail.std() + NOISE)


def _distances(these: list[_Candidate], those: list[_Candidate]) -> np.ndarray:
    first, second = (np.stack([candidate.thumbnail for candidate in group]) for group in (these, those))
    return np.sqrt(np.square(first[:, None] - second).mean(axis=2))


def _least_needed(kept: list[_Candidate]) -> int:
    """The frame whose going leaves the smallest gap in time, counted by how unlike all others it looks."""
    unlike = (_distances(kept, kept) + np.diag(np.full(len(kept), np.inf))).min(axis=1)
    places = np.array([candidate.index for candidate in kept])
    return 1 + int(np.argmin((places[2:] - places[:-2]) * unlike[1:-1]))
