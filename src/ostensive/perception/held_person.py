"""Where the person in a scene is, and so where to look for what they hold."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import cv2
import numpy as np

from ostensive.media.frames import Box, Frame
from ostensive.perception.held_arm import bare_arm
from ostensive.perception.held_boxes import Holder

_SMALLEST_FACE = 0.035
_MAP_SIDE = 96


class Person(NamedTuple):
    """Lengths are in pixels of `skin`, a small map of the scene."""

    found_by: Literal["hand", "face", "arm"]
    skin: np.ndarray
    x: float
    y: float
    size: float
    reach: float

    def on_grid(self, rows: int, columns: int) -> Holder:
        across, down = columns / self.skin.shape[1], rows / self.skin.shape[0]
        skin = cv2.resize(self.skin.astype(np.float32), (columns, rows), interpolation=cv2.INTER_AREA)
        return Holder(skin, self.x * across, self.y * down, self.size * across, self.reach * across)


def person_in(frame: Frame, faces: Sequence[Box], hand: tuple[float, float] | None = None) -> Person | None:
    """From the largest face or, failing that, a bare arm. A hand's position only narrows the search."""
    picture = frame.reduced(_MAP_SIDE)
    scale = picture.shape[1] / frame.size[0]
    person = None
    if faces and faces[0].right - faces[0].left >= _SMALLEST_FACE * max(frame.size):
        left, top, right, bottom = edges = np.array(faces[0]) * scale
        skin = np.zeros(picture.shape[:2], bool)
        Box(*np.floor(edges[:2]).astype(int), *np.ceil(edges[2:]).astype(int)).cut(skin)[:] = True
        size = np.sqrt((right - left) * (bottom - top))
        person = Person("face", skin, (left + right) / 2, (top + bottom) / 2 + 1.2 * size, size, 2 * size)
    elif arm := bare_arm(picture):
        y, x = np.argwhere(arm.end(0.4)).mean(axis=0)
        person = Person("arm", arm.mask & ~arm.end(0.4), x, y, 1.5 * arm.thickness, 0.45 * arm.thickness)
    if hand is None:
        return person
    skin, size = (person.skin, person.size) if person else (np.zeros(picture.shape[:2], bool), _MAP_SIDE / 4)
    return Person("hand", skin, hand[0] * scale, hand[1] * scale, size, 0.25 * size)
