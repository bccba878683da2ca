"""Cuts a look into windows of a few seconds, and each window into pairs of small frames.

The frames of a pair are always about a fifteenth of a second apart, so their optical flow is a
velocity whatever the frame rate, and the pairs are spread evenly over the window.
"""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from ostensive.errors import InputError
from ostensive.media.frames import Box, Frame, Picture, resize

PAIRS = 12
WINDOW_CROPS = 2 * PAIRS
WINDOW_SECONDS = 3.0
MOST_WINDOWS = 4
# Just under two frames at 30 a second, so that jitter in the timestamps does not skip a third.
STEP_SECONDS = 0.06
CROP_PIXELS = 288 * 216

GLIMPSE_SIZE = 64, 48
# A pixel has changed past this many grey levels; sensor and codec noise stay below it in a glimpse.
CHANGED_LEVELS = 10
MOVING_SHARE = 0.002


class _Sample(NamedTuple):
    time: float
    picture: Picture
    change: float
    """The share of the picture that changed since the sample before."""


class _Window(NamedTuple):
    start: float
    crops: list[Picture]
    change: float


def small_picture(frame: Frame, box: Box | None = None) -> Picture:
    """The frame, or its part inside the box, with at most `CROP_PIXELS` pixels."""
    if box is not None:
        frame = Frame.of(np.ascontiguousarray(box.cut(frame.pixels)))
    return frame.reduced(max(1, round(math.sqrt(CROP_PIXELS * min(frame.size) / max(frame.size)))))


def glimpse(picture: Picture) -> np.ndarray:
    """A tiny grey picture without its mean, so that a change of exposure is not taken for movement."""
    grey = resize(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), *GLIMPSE_SIZE).astype(np.float32)
    return grey - grey.mean()


def changed_share(before: np.ndarray, after: np.ndarray) -> float:
    """The share of pixels that differ between two glimpses, beyond what a change of gain explains."""
    gain = (before * after).sum() / max((before * before).sum(), 1e-6)
    return float((np.abs(after - np.clip(gain, 0.7, 1.4) * before) > CHANGED_LEVELS).mean())


def is_due(time: float, last_time: float | None, step: float) -> bool:
    """Whether a step has passed. A clock that was set back counts as one."""
    return last_time is None or not 0 <= time - last_time < step


def window_crops(frames: Iterable[Frame], box: Box | None = None) -> list[Picture]:
    """`WINDOW_CROPS` pictures for each of the look's liveliest windows, in time order."""
    windows = map(_summarize, _runs(_samples(frames, box)))
    liveliest = heapq.nlargest(MOST_WINDOWS, windows, key=lambda window: window.change)
    if not liveliest:
        raise InputError(
            "an action needs a video clip or a burst of photos, but this is a still picture or a single frame"
        )
    # Waiting before and after the action is not part of it.
    lively = [window for window in liveliest if window.change >= liveliest[0].change / 4]
    return [crop for window in sorted(lively, key=lambda window: window.start) for crop in window.crops]


def _paced(frames: Iterable[Frame]) -> Iterator[tuple[float, Frame]]:
    """Frames a step apart, on a clock that runs on through photos and from one video into the next."""
    clock, count = 0.0, 0
    last_time, passed_over = None, None
    for frame in frames:
        if frame.time is not None and not is_due(frame.time, last_time, STEP_SECONDS):
            passed_over = frame
            continue
        gap = 0.0 if frame.time is None or last_time is None else frame.time - last_time
        clock += max(gap, STEP_SECONDS)
        last_time, count = frame.time, count + 1
        yield clock, frame
    if count == 1 and passed_over is not None:
        yield clock + STEP_SECONDS, passed_over


def _samples(frames: Iterable[Frame], box: Box | None) -> Iterator[_Sample]:
    size, before = None, None
    for time, frame in _paced(frames):
        picture = small_picture(frame, box)
        size = size or (picture.shape[1], picture.shape[0])
        after = glimpse(picture)
        yield _Sample(time, resize(picture, *size), 0.0 if before is None else changed_share(before, after))
        before = after


def _runs(samples: Iterable[_Sample]) -> Iterator[list[_Sample]]:
    """Runs of two samples or more. The last takes up the remainder, so that none is a mere stub."""
    run: list[_Sample] = []
    for sample in samples:
        run.append(sample)
        if len(run) > PAIRS and sample.time - run[0].time > 1.5 * WINDOW_SECONDS:
            # A window starts where a movement does, so that a brief action is not cut in two.
            moving = _moving(run)
            cut = moving[0] - 1 if moving and moving[0] > 1 else len(run) * 2 // 3
            yield run[: cut + 1]
            run = run[cut:]
    if len(run) > 1:
        yield run


def _moving(run: Sequence[_Sample]) -> list[int]:
    return [index for index, sample in enumerate(run) if index and sample.change >= MOVING_SHARE]


def _summarize(run: Sequence[_Sample]) -> _Window:
    moving = _moving(run)
    if moving and moving[-1] - moving[0] >= PAIRS // 2:
        run = run[moving[0] - 1 : moving[-1] + 1]
    firsts = np.linspace(0, len(run) - 2, PAIRS).round().astype(int)
    crops = [run[first + second].picture for first in firsts for second in (0, 1)]
    return _Window(run[0].time, crops, sum(sample.change for sample in run[1:]))
