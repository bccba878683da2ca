"""Views of how the actor moves, from flow fields on a grid around the actor."""

import numpy as np

from ostensive.perception.flow import centred_axis
from ostensive.vectors import Vectors, unit

CELLS = 32
DIRECTIONS = 8
# Spans of time, rows and columns.
MOTION_GRID = 3, 3, 2
PATH_GRID = 4, 2, 2
# Speeds in heights of the actor's region a step, as powers of two.
OCTAVES = np.arange(-9, -2)

MOTION_WIDTH = 3 * DIRECTIONS * int(np.prod(MOTION_GRID))
PATH_WIDTH = DIRECTIONS * int(np.prod(PATH_GRID))
PACE_WIDTH = 2 * len(OCTAVES)


def motion_and_path(fields: np.ndarray) -> tuple[Vectors, Vectors]:
    """Histograms of flow and of its boundaries (Dalal et al., 2006), over space and time.

    The first view is the same for a clip and its mirror image, so a left-handed throw is a throw. The
    second is coarser and keeps left from right, for the actions that differ in nothing else.
    """
    histograms = _histograms(fields)
    plain, mirrored = (_normalised(_pool(one, MOTION_GRID)) for one in (histograms, _mirror(histograms)))
    # Both are their own mirror images, so the left half of each says it all.
    shared, lopsided = plain + mirrored, np.abs(plain - mirrored)
    halves = [centred(half.reshape(3, -1)) for half in (shared[:, :, :, 0], lopsided[:, :, :, 0])]
    path = np.sqrt(_pool(histograms[:1], PATH_GRID))
    return unit(np.concatenate(halves, axis=None)), unit(centred(path.ravel()))


def pace(fields: np.ndarray) -> Vectors:
    """How much of the actor moves how fast, across and down. The other views are blind to speed."""
    octaves = np.log2(np.abs(fields) + 1e-5).reshape(-1, 2, 1)
    return unit(centred(np.sqrt(np.exp(-0.5 * (octaves - OCTAVES) ** 2).sum(axis=0)).ravel()))


def centred(values: np.ndarray) -> np.ndarray:
    """Histograms are all positive and so all alike, until their mean is taken off."""
    return values - values.mean(axis=-1, keepdims=True)


def _histograms(fields: np.ndarray) -> np.ndarray:
    """Kind (flow, boundaries of x, boundaries of y), time, row, column, direction."""
    down, across = np.gradient(fields, axis=(1, 2))
    x = np.stack([fields[..., 0], across[..., 0], across[..., 1]])
    y = np.stack([fields[..., 1], down[..., 0], down[..., 1]])
    turns = np.arctan2(y, x)[..., None] * np.float32(DIRECTIONS / (2 * np.pi))
    offsets = np.abs(turns - np.arange(DIRECTIONS, dtype=np.float32))
    nearness = np.maximum(1 - np.minimum(offsets, np.abs(offsets - DIRECTIONS)), 0)
    histograms = np.hypot(x, y)[..., None] * nearness
    # Part of the way to giving every moment the same say.
    moments = histograms.mean(axis=(2, 3, 4), keepdims=True)
    return histograms / (moments + 0.3 * moments.mean(axis=1, keepdims=True) + 1e-12)


def _mirror(histograms: np.ndarray) -> np.ndarray:
    flow, x_boundaries, y_boundaries = histograms[:, :, :, ::-1]
    directions = np.arange(DIRECTIONS)
    leftwards = DIRECTIONS // 2 - directions
    # A mirror also negates the x component itself, which turns its gradient half a circle further.
    return np.stack([flow[..., leftwards], x_boundaries[..., -directions], y_boundaries[..., leftwards]])


def _pool(histograms: np.ndarray, grid: tuple[int, int, int]) -> np.ndarray:
    """Overlapping Gaussian cells, so that a small shift in place or time changes little."""
    for axis, cells in enumerate(grid, 1):
        distances = cells * (centred_axis(histograms.shape[axis]) - centred_axis(cells)[:, None])
        weights = np.exp(-2 * distances**2)
        pooled = np.tensordot(weights / weights.sum(axis=1, keepdims=True), histograms, (1, axis))
        histograms = np.moveaxis(pooled, 0, axis)
    return histograms


def _normalised(histograms: np.ndarray) -> np.ndarray:
    return unit(np.sqrt(histograms).reshape(len(histograms), -1)).reshape(histograms.shape)
