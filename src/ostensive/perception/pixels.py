"""Pictures in the shapes that image networks take."""

from typing import Literal

import numpy as np

from ostensive.media.frames import Picture

Precision = Literal["int8", "float16", "float32"]

PATCH = 14
MEAN = np.array([0.485, 0.456, 0.406], np.float32) * 255
SPREAD = np.array([0.229, 0.224, 0.225], np.float32) * 255


def as_patches(pictures: Picture) -> np.ndarray:
    """Pictures of one size as (pictures, patches, pixel values), with the patches in reading order."""
    count, height, width, _ = pictures.shape
    tiles = pictures.reshape(count, height // PATCH, PATCH, width // PATCH, PATCH * 3).swapaxes(2, 3)
    return tiles.reshape(count, -1, PATCH * PATCH * 3).astype(np.float32)


def as_planes(pictures: Picture) -> np.ndarray:
    """Pictures of one size as (pictures, 3, height, width), normalised as for ImageNet."""
    return np.ascontiguousarray(((pictures - MEAN) / SPREAD).transpose(0, 3, 1, 2))
