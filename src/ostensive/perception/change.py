"""Cheap judgements of a frame: has it changed, is it blank, is it blurred."""

import cv2
import numpy as np

from ostensive.media.frames import Box, Frame, Picture, to_box

THUMBNAIL_SIDE = 72
# In grey levels. The bar rises with the camera's noise, but not so far that real change hides below it.
LEAST_CHANGE, MOST_NOISE = 12.0, 28.0
NOISE_MARGIN = 6
CHANGED_PIXELS = 4
LIGHT_DRIFT = 0.6, 1.6
DARK_LEVEL = 28
BLANK_DETAIL = 6
DETAILED_PIXELS = 8


def thumbnail(frame: Frame) -> np.ndarray:
    """A small, smoothed picture, in which most sensor and codec noise is averaged away."""
    return cv2.GaussianBlur(frame.reduced(THUMBNAIL_SIDE).astype(np.float32), (3, 3), 0)


def relit(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """The earlier thumbnail under the later one's exposure and white balance."""
    # Medians, so that the thing that changed does not count towards the light.
    old, new = before[::4, ::4].reshape(-1, 3), after[::4, ::4].reshape(-1, 3)
    gain = np.clip(np.median((new + 4) / (old + 4), axis=0), *LIGHT_DRIFT)
    offset = np.clip(np.median(new - gain * old, axis=0), -MOST_NOISE, MOST_NOISE)
    return np.minimum(cv2.transform(before, np.column_stack([np.diag(gain), offset])), 255)


def changes(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """Which pixels of two thumbnails differ by more than light and noise explain."""
    if before.shape != after.shape:
        return np.ones(after.shape[:2], bool)
    red, green, blue = cv2.split(cv2.absdiff(after, relit(before, after)))
    difference = np.maximum(np.maximum(red, green), blue)
    bar = np.clip(NOISE_MARGIN * np.median(difference[::4, ::4]), LEAST_CHANGE, MOST_NOISE)
    return np.asarray(difference > bar)


def has_changed(before: np.ndarray | None, after: np.ndarray) -> bool:
    return before is None or int(changes(before, after).sum()) >= CHANGED_PIXELS


def box_around(mask: np.ndarray, size: tuple[int, int]) -> Box:
    """Around a thumbnail's marked pixels, in a frame of this size. With none marked, the whole frame."""
    left, top, width, height = cv2.boundingRect((mask if mask.any() else ~mask).astype(np.uint8))
    across, down = size[0] / mask.shape[1], size[1] / mask.shape[0]
    return to_box([left * across, top * down, (left + width) * across, (top + height) * down])


def is_cut(before: np.ndarray, after: np.ndarray) -> bool:
    """Whether two thumbnails are of different scenes, rather than of one that moved a little."""
    first, second = (
        cv2.resize(each, (8, 6), interpolation=cv2.INTER_AREA).ravel() for each in (before, after)
    )
    return bool(np.abs(first - second).mean() > 0.5 * max(first.std(), second.std(), LEAST_CHANGE))


def is_blank(small: np.ndarray) -> bool:
    """A thumbnail of darkness, or of a bare surface however it is lit."""
    detail = np.abs(small - cv2.blur(small, (9, 9))).max(axis=2)
    return bool(small.max() < DARK_LEVEL or np.count_nonzero(detail > BLANK_DETAIL) < DETAILED_PIXELS)


def blurredness(picture: Picture) -> float:
    """From 0 to 1: how little is lost by blurring it further, along its worse axis (Crete et al., 2007)."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY).astype(np.float32)
    shares = []
    for axis, kernel in ((0, (1, 9)), (1, (9, 1))):
        steps, smoothed = (np.abs(np.diff(each, axis=axis)) for each in (grey, cv2.blur(grey, kernel)))
        shares.append(np.minimum(steps, smoothed).sum() / max(steps.sum(), 1e-6))
    return float(max(shares))
