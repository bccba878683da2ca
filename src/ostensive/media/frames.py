"""The types in which pictures travel."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ostensive.errors import InputError

Picture = NDArray[np.uint8]
"""Upright RGB pixels: height, width, 3."""

LARGE_SIDE = 400


class Box(NamedTuple):
    """A region of an upright picture, in pixels."""

    left: int
    top: int
    right: int
    bottom: int

    def cut(self, picture: np.ndarray) -> np.ndarray:
        """The part of the picture inside the box."""
        part = picture[max(self.top, 0) : max(self.bottom, 0), max(self.left, 0) : max(self.right, 0)]
        if not part.size:
            height, width = picture.shape[:2]
            raise InputError(
                f"the box {tuple(self)} (left, top, right, bottom) holds nothing of a {width}x{height} picture"
            )
        return part


def to_box(sides: Sequence[float]) -> Box:
    """A caller's left, top, right and bottom, checked and rounded to pixels."""
    try:
        box = Box(*(round(float(side)) for side in sides if math.isfinite(float(side))))
    except (TypeError, ValueError):
        raise InputError(f"a box is four numbers, left, top, right and bottom, not {sides!r}") from None
    if max(box) <= 1:
        raise InputError(f"a box is in pixels, not in shares of the picture: {sides!r}")
    if box.right <= box.left or box.bottom <= box.top:
        raise InputError(f"the box {tuple(box)} is empty; its order is left, top, right, bottom")
    return box


class Frame:
    """One picture of a look. Pixels are made on demand, so a frame that is skipped costs little."""

    def __init__(
        self, size: tuple[int, int], render: Callable[[int, int], Picture], time: float | None = None
    ) -> None:
        self.size = size
        """Upright width and height."""
        self.time = time
        """Seconds from the start of its video; None for a photo."""
        self._render = render

    @classmethod
    def of(cls, picture: Picture, time: float | None = None) -> "Frame":
        size = picture.shape[1], picture.shape[0]
        return cls(size, lambda width, height: resize(picture, width, height), time)

    def at(self, time: float | None) -> "Frame":
        """The same picture at another time."""
        return Frame(self.size, self._render, time)

    @cached_property
    def pixels(self) -> Picture:
        return self._render(*self.size)

    def reduced(self, short_side: int) -> Picture:
        """The pixels, shrunk (never enlarged) to this short side. Far cheaper than shrinking `pixels`."""
        scale = min(1.0, short_side / min(self.size))
        return self._render(max(1, round(self.size[0] * scale)), max(1, round(self.size[1] * scale)))


def resize(picture: np.ndarray, width: int, height: int) -> np.ndarray:
    import cv2

    # Halving is many times faster than any other ratio, so a large picture goes most of the way by halves.
    while min(picture.shape[:2]) >= LARGE_SIDE and _can_halve(picture, width, height):
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    if picture.shape[:2] == (height, width):
        return picture
    shrinking = width * height < picture.shape[0] * picture.shape[1]
    return cv2.resize(
        picture, (width, height), interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_CUBIC
    )


def _can_halve(picture: np.ndarray, width: int, height: int) -> bool:
    sides = zip(picture.shape, (height, width), strict=False)
    return all(side % 2 == 0 and side >= 2 * wanted for side, wanted in sides)
