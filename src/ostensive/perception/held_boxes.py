"""Which box of a scene holds the thing that a person shows, judged from the network's patch features.

A held thing is unlike the room and unlike the person, its patches resemble one another more than anything
outside, and it lies within reach. Every box on the patch grid is measured on such cues at once, through
summed-area tables, and scored by their weighted sum.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ostensive.media.frames import Box
from ostensive.vectors import unit

_AFFINITY_TEMPERATURE = 0.1
_MOTION_WEIGHT = 6.0

# Fitted by benchmarks/held_weights.py. A score is the log odds of a box against "nothing is held".
_WEIGHTS = {
    "like the rim": -2.98,
    "like skin": -8.46,
    "like the whole": -16.02,
    "ring like the rim": 5.15,
    "ring like skin": 6.76,
    "ring like the whole": 5.15,
    "enclosed": 12.28,
    "sides run on": -7.77,
    "a side runs on": -7.77,
    "covers skin": -7.31,
    "size": 3.83,
    "size squared": -2.99,
    "patches": -3.21,
    "elongation": -8.21,
    "distance squared": -0.52,
    "constant": 9.68,
}


class Holder(NamedTuple):
    """What is known of the person. Lengths are in patches."""

    skin: np.ndarray
    """How much of each patch is the face or the forearm."""
    x: float
    y: float
    """Where a held thing is likeliest."""
    size: float
    """The side of a face."""
    reach: float


def best_box(patches: np.ndarray, holder: Holder, motion: np.ndarray) -> tuple[np.ndarray, float]:
    """The box, in patches, and its score. `motion` is the share of each patch that moves."""
    boxes = all_boxes(*patches.shape[:2])
    scores = np.sum([_WEIGHTS[name] * values for name, values in cues(patches, holder).items()], axis=0)
    scores += _MOTION_WEIGHT * (_means(motion, boxes) - motion.mean())
    best = np.argmax(scores)
    # Averaging the boxes that nearly agree with the best places the edges to within a patch.
    near = np.abs(boxes - boxes[:, [best]]).max(axis=0) <= 2
    return np.average(boxes[:, near], axis=1, weights=np.exp(scores[near] - scores[best])), float(
        scores[best]
    )


def box_at(shares: np.ndarray, size: tuple[int, int]) -> Box:
    """Edges given as shares of the width and height, in pixels."""
    return Box(*np.rint(np.clip(shares, 0, 1) * np.tile(size, 2)).astype(int).tolist())


@lru_cache(maxsize=4)
def all_boxes(rows: int, columns: int) -> np.ndarray:
    """Left, top, right and bottom of every box that a held thing could fill."""
    left, top, right, bottom = np.indices((columns + 1, rows + 1, columns + 1, rows + 1)).reshape(4, -1)
    width, height = right - left, bottom - top
    stout = np.minimum(width, height) >= np.maximum(2, np.maximum(width, height) / 3)
    return np.stack([left, top, right, bottom])[:, stout & (width * height <= 0.4 * rows * columns)]


def cues(patches: np.ndarray, holder: Holder) -> dict[str, np.ndarray]:
    """For each cue, one value a box of `all_boxes`."""
    boxes = all_boxes(*patches.shape[:2])
    left, top, right, bottom = boxes
    size = np.log(_areas(boxes) / holder.size**2) / 2
    across, down = (left + right) / 2 - holder.x, (top + bottom) / 2 - holder.y
    return {
        **_appearance(unit(patches), holder.skin, boxes),
        "covers skin": _sums(holder.skin, boxes) / max(holder.skin.sum(), 1e-6),
        "size": size,
        "size squared": size**2,
        "patches": np.log(_areas(boxes)),
        "elongation": np.log((right - left) / (bottom - top)) ** 2,
        "distance squared": (across**2 + down**2) / holder.reach**2,
        "constant": np.ones_like(size),
    }


def _appearance(patches: np.ndarray, skin: np.ndarray, boxes: np.ndarray) -> dict[str, np.ndarray]:
    grid = rows, columns = patches.shape[:2]
    mean = patches.mean(axis=(0, 1))
    centred = unit(patches - mean)
    likeness = np.tensordot(centred, centred, (2, 2))
    rim = np.pad(np.zeros((rows - 2, columns - 2), bool), 1, constant_values=True)
    maps = {
        "like the rim": likeness[..., rim].max(axis=-1),
        "like skin": likeness[..., skin > skin.max() / 2].max(axis=-1, initial=0),
        "like the whole": patches @ unit(mean),
    }
    grown = np.clip(boxes + np.array([[-1], [-1], [1], [1]]), 0, np.array([[columns], [rows]] * 2))
    ring = _areas(grown) - _areas(boxes)

    # Where a patch would go if it stepped to one that resembles it. Neighbours always do, so they are left out.
    y, x, v, u = np.ix_(*map(range, grid * 2))
    steps = np.exp(likeness / _AFFINITY_TEMPERATURE) * ((np.abs(y - v) > 1) | (np.abs(x - u) > 1))
    steps /= steps.sum(axis=(2, 3), keepdims=True)

    sides = _side_likeness(centred, boxes)
    return {
        **{name: _means(values, boxes) for name, values in maps.items()},
        **{
            f"ring {name}": (_sums(values, grown) - _sums(values, boxes)) / ring
            for name, values in maps.items()
        },
        "enclosed": _pair_sums(steps, boxes) / _areas(boxes),
        "sides run on": sides.mean(axis=0),
        "a side runs on": sides.max(axis=0),
    }


def _side_likeness(patches: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """For each side of each box, how alike the patches on either side of it are."""
    left, top, right, bottom = boxes
    across, down = (patches[:, 1:] * patches[:, :-1]).sum(axis=2), (patches[1:] * patches[:-1]).sum(axis=2)
    across = np.pad(across, ((0, 0), (1, 1)), constant_values=across.mean())
    down = np.pad(down, ((1, 1), (0, 0)), constant_values=down.mean())
    upright = [_means(across, np.stack([x, top, x + 1, bottom])) for x in (left, right)]
    level = [_means(down, np.stack([left, y, right, y + 1])) for y in (top, bottom)]
    return np.stack(upright + level)


def _areas(boxes: np.ndarray) -> np.ndarray:
    left, top, right, bottom = boxes
    return (right - left) * (bottom - top)


def _table(values: np.ndarray) -> np.ndarray:
    for axis in range(values.ndim):
        values = values.cumsum(axis)
    return np.pad(values, (1, 0))


def _sums(values: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    left, top, right, bottom = boxes
    table = _table(values)
    return table[bottom, right] - table[top, right] - table[bottom, left] + table[top, left]


def _means(values: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    return _sums(values, boxes) / _areas(boxes)


def _pair_sums(pairs: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """The sum of (row, column, row, column) values over the pairs of patches that both lie in a box."""
    left, top, right, bottom = boxes
    table = _table(pairs)
    corners = ((bottom, right, 1), (top, right, -1), (bottom, left, -1), (top, left, 1))
    return np.sum([s * t * table[y, x, v, u] for y, x, s in corners for v, u, t in corners], axis=0)
