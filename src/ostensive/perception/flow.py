"""Optical flow without the camera's own movement, and the place of the actor in it."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from ostensive.media.frames import Picture, resize

FLOW_PIXELS = 256 * 192
FIELD_SCALE = 3 / 8
# Residual flow below this, in cells a step, is noise.
NOISE_CELLS = 0.03


class Region(NamedTuple):
    """A part of the picture, in shares of its width and height."""

    left: float
    top: float
    right: float
    bottom: float

    def cut(self, image: np.ndarray) -> np.ndarray:
        height, width = image.shape[:2]
        rows = slice(math.floor(self.top * height), math.ceil(self.bottom * height))
        return image[rows, math.floor(self.left * width) : math.ceil(self.right * width)]


def flow_field(before: Picture, after: Picture) -> np.ndarray:
    """Rows, columns and (x, y): how far each cell moves against the background, in cells."""
    aspect = min(max(before.shape[1] / before.shape[0], 1 / 4), 4)
    width, height = round(math.sqrt(FLOW_PIXELS * aspect)), round(math.sqrt(FLOW_PIXELS / aspect))
    first, second = (resize(cv2.cvtColor(one, cv2.COLOR_RGB2GRAY), width, height) for one in (before, after))
    search = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST)
    search.setFinestScale(1)
    flow = search.calc(first, second, None)  # type: ignore[call-overload]
    return _without_camera(
        FIELD_SCALE * resize(flow, round(width * FIELD_SCALE), round(height * FIELD_SCALE))
    )


def _without_camera(field: np.ndarray) -> np.ndarray:
    """Subtracts a robust affine fit that trusts the margins most, where the actor seldom is."""
    y, x = np.meshgrid(centred_axis(field.shape[0]), centred_axis(field.shape[1]), indexing="ij")
    basis = np.stack([np.ones_like(x), x, y], axis=-1)
    trust = ((2 * np.maximum(np.abs(x), 0.7 * np.abs(y))) ** 2 + 0.05)[2::4, 2::4].ravel()
    places, moves = basis[2::4, 2::4].reshape(-1, 3), field[2::4, 2::4].reshape(-1, 2)
    errors = moves - np.median(moves, axis=0)
    for _ in range(4):
        weighted = places.T * (trust / (0.01 + np.square(errors).sum(axis=1)))
        camera = np.linalg.solve(weighted @ places, weighted @ moves)
        errors = moves - places @ camera
    return field - basis @ camera


class Actor:
    """Where the movement in a window's flow fields is."""

    def __init__(self, fields: np.ndarray) -> None:
        speed = np.hypot(fields[..., 0], fields[..., 1])
        floor = 2 * np.median(speed[:, ::3, ::3], axis=(1, 2), keepdims=True) + NOISE_CELLS
        energy = np.sqrt(np.maximum(speed - floor, 0)).mean(axis=0)
        rows, columns = speed.shape[1:]
        # Flow is unreliable where things enter and leave the picture.
        energy = np.pad(energy[3:-3, 3:-3], 3) * centre_bias(rows, columns, across=0.4, down=0.6)
        energy = cv2.GaussianBlur(energy, (0, 0), 2).astype(np.float64) ** 2 + 1e-9
        (left, right), (top, bottom) = _bulk(energy.sum(axis=0)), _bulk(energy.sum(axis=1))
        self._size = np.array(energy.shape[::-1])
        self._centre = np.array([left + right, top + bottom]) / 2
        self._extent = max(right - left, bottom - top)

    def region(self, margin: float, smallest: float) -> Region:
        """A square around the movement, as far as the picture allows, of at least a share of its short side."""
        sides = np.minimum(max(margin * self._extent, smallest * self._size.min()), self._size)
        corner = np.clip(self._centre - sides / 2, 0, self._size - sides)
        return Region(*(corner / self._size), *((corner + sides) / self._size))


def fields_within(fields: np.ndarray, region: Region, cells: int) -> np.ndarray:
    """The fields on a square grid over the region, in heights of the region a step."""
    parts = [cv2.resize(region.cut(field), (cells, cells), interpolation=cv2.INTER_AREA) for field in fields]
    return np.stack(parts) / len(region.cut(fields[0]))


def centred_axis(count: int) -> np.ndarray:
    """The middles of equal cells from -0.5 to 0.5."""
    return (np.arange(count, dtype=np.float32) + 0.5) / count - 0.5


def centre_bias(rows: int, columns: int, across: float, down: float) -> np.ndarray:
    return np.exp(-0.5 * ((centred_axis(rows)[:, None] / down) ** 2 + (centred_axis(columns) / across) ** 2))


def _bulk(energy: np.ndarray) -> np.ndarray:
    """The span that holds the middle nine tenths."""
    return np.interp([0.05, 0.95], np.cumsum(energy) / energy.sum(), np.arange(len(energy)) + 1.0)
