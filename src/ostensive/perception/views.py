"""Cheap descriptions of a picture that hold what the network overlooks."""

import cv2
import numpy as np

from ostensive.media.frames import Picture, resize
from ostensive.vectors import Vectors, unit

SIDE = 48
FAINTEST_DETAIL = 1.2  # grey levels

CHROMA_BINS = 18
BRIGHTNESS_BINS = 8
COLOUR_WIDTH = CHROMA_BINS**2 + BRIGHTNESS_BINS
# Added before the logarithm, so that noise in the dark does not pass for colour.
DARK = 8
BRIGHTNESS_SHARE = 0.3

CELLS = 8
DIRECTIONS = 10
SHAPE_WIDTH = CELLS**2 * DIRECTIONS
SHAPE_MARGIN = 8


def centre_weights(rows: int, columns: int, spread: float) -> np.ndarray:
    """A bell over a grid, flattened. `spread` is its standard deviation as a share of each side."""
    down, across = (np.exp(-0.5 * (((np.arange(n) + 0.5) / n - 0.5) / spread) ** 2) for n in (rows, columns))
    return np.outer(down, across).ravel().astype(np.float32)


_COLOUR_WEIGHTS = centre_weights(SIDE, SIDE, 0.2)
# Each pixel is shared between the cells around it, so a small shift changes little.
_PITCH = (SIDE - 2 * SHAPE_MARGIN) / CELLS
_CELL_CENTRES = SHAPE_MARGIN + (np.arange(CELLS) + 0.5) * _PITCH
_POOLING = np.maximum(0, 1 - np.abs(np.arange(SIDE) + 0.5 - _CELL_CENTRES[:, None]) / _PITCH).astype(
    np.float32
)


def miniature(picture: Picture) -> np.ndarray:
    """The picture as the functions below take it."""
    return resize(picture, SIDE, SIDE).astype(np.float32)


def is_blank(small: np.ndarray) -> bool:
    """Whether there is nothing but even shading and sensor noise, as on a wall or in the dark."""
    coarse = resize(small, SIDE // 4, SIDE // 4)
    return bool(np.abs(coarse - cv2.blur(coarse, (3, 3)))[1:-1, 1:-1].max() < FAINTEST_DETAIL)


def colour_and_shape(small: np.ndarray) -> Vectors:
    """Both views. Each has its mean taken off, or else any two histograms would look alike."""
    return np.concatenate([unit(view - view.mean()) for view in (_colour(small), _shape(small))])


def _colour(picture: np.ndarray) -> np.ndarray:
    """A histogram of log colour ratios, which dimmer light leaves alone, and a faint one of brightness."""
    red, green, blue = np.log(picture + DARK).reshape(-1, 3).T
    ratios = np.stack([1.5 * (red - green), 0.9 * ((red + green) / 2 - blue)])
    first, second = np.minimum((np.tanh(ratios) + 1) * (CHROMA_BINS / 2), CHROMA_BINS - 1).astype(int)
    chroma = np.bincount(first * CHROMA_BINS + second, _COLOUR_WEIGHTS, CHROMA_BINS**2)
    level = (cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY).ravel() * (BRIGHTNESS_BINS / 256)).astype(int)
    brightness = np.bincount(level, _COLOUR_WEIGHTS, BRIGHTNESS_BINS)
    # The cube root lets a small patch of a rare colour count beside a large plain one.
    return np.concatenate([np.cbrt(chroma), BRIGHTNESS_SHARE * np.cbrt(brightness)])


def _shape(picture: np.ndarray) -> np.ndarray:
    """Signed gradient directions in cells over the middle, with contrast evened out between neighbours."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    strength, angle = cv2.cartToPolar(cv2.Sobel(grey, -1, 1, 0, ksize=1), cv2.Sobel(grey, -1, 0, 1, ksize=1))
    apart = np.abs(
        angle * (DIRECTIONS / (2 * np.pi)) - np.arange(DIRECTIONS, dtype=np.float32)[:, None, None]
    )
    votes = np.maximum(0, 1 - np.minimum(apart, DIRECTIONS - apart)) * strength
    cells = _POOLING @ votes @ _POOLING.T
    energy = cv2.GaussianBlur(np.square(cells).sum(axis=0), (0, 0), 0.6)
    return np.sqrt(cells / np.sqrt(energy + 0.01 * energy.mean() + 1e-6)).ravel()
