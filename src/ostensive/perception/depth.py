"""Depth images: the nearest region, and its relief as one more view of an object."""

import os

import cv2
import numpy as np
from PIL import Image, ImageOps

from ostensive import limits
from ostensive.errors import InputError, LimitError
from ostensive.media.frames import Box
from ostensive.media.sources import Source, Upload, open_source
from ostensive.perception.held_arm import limb_of, regions
from ostensive.perception.held_boxes import box_at
from ostensive.vectors import Vectors, unit

Depth = Source | bytes | Image.Image | np.ndarray
"""Distances in any unit (floats or 16 bits), or an 8-bit picture in which nearer is brighter. 0 is no reading."""

RELIEF_SIDE = 32
_WORKING_SIDE = 512
_LEAST_SHARE = 0.002
# How far behind its nearest point a held thing may extend: a share of its distance, or of the scene's depth.
_THICKNESS, _LEAST_THICKNESS = 0.14, 0.04
_HAND_AND_THING = 2.2
_HAND_REACH = 0.3


def read_depth(depth: Depth, size: tuple[int, int]) -> np.ndarray:
    """Distances at a working size, NaN where there is no reading. `size` is that of the colour picture."""
    values = _values(depth)
    height, width = values.shape
    if abs(np.log(width / height * size[1] / size[0])) > 0.03:
        raise InputError(
            f"the depth image is {width}x{height}, which does not line up with the {size[0]}x{size[1]} scene"
        )
    step = -(-max(width, height) // _WORKING_SIDE)
    values = values[::step, ::step]
    distances = 256 - values.astype(np.float32) if values.dtype == np.uint8 else values.astype(np.float32)
    distances[~(np.isfinite(distances) & (values > 0))] = np.nan
    if np.isnan(distances).all():
        raise InputError("the depth image holds no readings")
    return distances


def nearest_box(
    distances: np.ndarray, size: tuple[int, int], hand: tuple[float, float] | None = None
) -> Box | None:
    """Around the nearest thing, or the thing at the hand's distance. None if nothing stands out."""
    height, width = distances.shape
    scale = np.array([width / size[0], height / size[1]])
    farthest = np.nanmax(distances)
    smooth = cv2.medianBlur(np.nan_to_num(distances, nan=2 * farthest), 5)
    within_reach = np.ones(smooth.shape, bool)
    nearest = np.quantile(smooth, 2 * _LEAST_SHARE)
    if hand is not None:
        rows, columns = np.indices(smooth.shape)
        away = np.hypot(columns - hand[0] * scale[0], rows - hand[1] * scale[1]) / max(width, height)
        nearest = np.quantile(smooth[away <= max(0.04, away.min())], 0.25)
        within_reach = away <= _HAND_REACH
    thickness = max(_THICKNESS * nearest, _LEAST_THICKNESS * (np.nanquantile(distances, 0.9) - nearest))
    level = np.abs(smooth - nearest) <= thickness
    parts = regions(level & within_reach, _LEAST_SHARE)
    if nearest > farthest or level.mean() > 0.8 or not parts:
        return None
    # A table or a floor runs along the picture's edge, where an arm only crosses it.
    part = min(parts, key=lambda part: away[part].min() if hand else _edge_share(part) - part.mean())
    left, top, across, down = cv2.boundingRect(limb_of(part).end(_HAND_AND_THING).view(np.uint8))
    margin = 0.06 * max(across, down)
    edges = np.array([left - margin, top - margin, left + across + margin, top + down + margin])
    return box_at(edges / (width, height, width, height), size)


def relief(distances: np.ndarray, box: Box | None, size: tuple[int, int]) -> np.ndarray:
    """A small grey picture of a region's shape: nearer is brighter, and what lies behind the thing is black."""
    height, width = distances.shape
    left, top, right, bottom = np.array(box or (0, 0, *size)) * np.tile(
        [width / size[0], height / size[1]], 2
    )
    part = Box(int(left), int(top), int(right) + 1, int(bottom) + 1).cut(distances)
    if np.isnan(part).all():
        return np.zeros((RELIEF_SIDE, RELIEF_SIDE), np.uint8)
    nearest = np.nanquantile(part, 0.05)
    heights = np.nan_to_num(np.clip(1 - (part - nearest) / (_THICKNESS * nearest), 0, 1))
    return cv2.resize(255 * heights, (RELIEF_SIDE, RELIEF_SIDE), interpolation=cv2.INTER_AREA).astype(
        np.uint8
    )


def depth_view(reliefs: np.ndarray) -> Vectors:
    """One unit vector a relief: its outline and heights, and which way its surfaces slope."""
    heights = reliefs.astype(np.float32)
    slopes = np.tanh(np.stack([np.gradient(heights, axis=axis) for axis in (1, 2)], axis=1) / 8)

    def pooled(maps: np.ndarray) -> Vectors:
        cells = maps.reshape(len(maps), -1, 4, RELIEF_SIDE // 4, 4).mean(axis=(2, 4))
        return unit(cells.reshape(len(maps), -1))

    return unit(np.hstack([pooled(heights), pooled(slopes)]))


def _edge_share(mask: np.ndarray) -> float:
    return max(edge.mean() for edge in (mask[0], mask[-1], mask[:, 0], mask[:, -1]))


def _values(depth: Depth) -> np.ndarray:
    if isinstance(depth, bytes):
        depth = Upload("the depth image", depth)
    if not isinstance(depth, str | os.PathLike | Upload | Image.Image | np.ndarray):
        raise InputError(f"a depth image is a path, a Pillow image or an array, not {type(depth).__name__}")
    values = depth if isinstance(depth, np.ndarray) else _levels(depth)
    if not values.size or values.dtype.kind not in "uif" or values.ndim not in (2, 3):
        raise InputError(
            f"a depth array holds numbers by height and width, not {values.dtype} {values.shape}"
        )
    if values.ndim == 2:
        return values
    if values.shape[2] >= 3 and np.ptp(values[..., :3], axis=2).mean() > 2:
        raise InputError("the depth image is in false colours: give the distances, or a grey picture")
    has_alpha = values.shape[2] in (2, 4)
    return values[..., 0] * (values[..., -1] > 127) if has_alpha else values[..., 0]


def _levels(source: Source | Image.Image) -> np.ndarray:
    """The stored numbers. Reading it as a picture would squeeze 16 bits into 8."""
    try:
        if not isinstance(source, Image.Image):
            with open_source(source) as file:
                return _levels(Image.open(file, formats=("PNG", "TIFF", "JPEG", "PPM", "BMP", "WEBP")))
        if source.width * source.height > limits.PICTURE_PIXELS:
            raise Image.DecompressionBombError
        return np.asarray(ImageOps.exif_transpose(source.convert("RGBA") if source.mode == "P" else source))
    except Image.DecompressionBombError:
        raise LimitError(f"the depth image is past the limit of {limits.PICTURE_PIXELS:,} pixels") from None
    except (OSError, SyntaxError, EOFError):
        raise InputError("the depth image is damaged, or is no PNG, TIFF or other picture") from None
