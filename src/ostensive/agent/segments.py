"""Finds the actions in a video of any length, one frame at a time."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from ostensive.media.frames import Frame
from ostensive.perception.windows import (
    GLIMPSE_SIZE,
    MOVING_SHARE,
    STEP_SECONDS,
    WINDOW_SECONDS,
    changed_share,
    glimpse,
    is_due,
    small_picture,
)

GLIMPSE_SECONDS = 0.19
HOP_SECONDS = 1.0
# A pause this long ends a movement; a shorter one, as at the top of a pull-up, is part of it.
REST_SECONDS = 0.7
# Anything briefer is a cut, a flicker or a light being switched.
SHORTEST_SECONDS = 0.3


class Verdict(Protocol):
    @property
    def label(self) -> str | None: ...

    @property
    def novelty(self) -> float: ...


@dataclass(frozen=True)
class Segment:
    """A stretch of movement, in seconds from the start of the video."""

    start: float
    end: float
    label: str | None
    """None for a movement that is not known."""
    novelty: float
    frames: Sequence[Frame] = field(repr=False, compare=False)
    """The window that was most like the label or, if unknown, the one with the most movement."""


@dataclass(frozen=True)
class _Run:
    segment: Segment
    typicality: float

    def joined(self, later: "_Run") -> "_Run":
        """One run with this run's label that reaches to the end of the later one."""
        same = later.segment.label == self.segment.label
        best = later if same and later.typicality > self.typicality else self
        return _Run(replace(best.segment, start=self.segment.start, end=later.segment.end), best.typicality)


class ActionSegmenter:
    """Slides a window over whatever moves, and joins the windows that agree into segments.

    While nothing moves it only glances at five tiny pictures a second. It never holds more than three
    windows of small frames.
    """

    def __init__(self, recognize: Callable[[list[Frame]], Verdict]) -> None:
        self._recognize = recognize
        self._time: float | None = None
        self._glimpse: np.ndarray | None = None
        self._glimpsed_at: float | None = None
        self._unrendered: list[tuple[float, Frame]] = []
        self._window: deque[Frame] = deque()
        self._changes: deque[float] = deque(maxlen=round(WINDOW_SECONDS / GLIMPSE_SECONDS))
        self._moved_at = self._judged_at = self._named_until = 0.0
        self._run: _Run | None = None
        self._dissent: _Run | None = None

    @property
    def ongoing(self) -> Segment | None:
        """The segment that has begun but not yet ended."""
        return self._run.segment if self._run else None

    def push(self, frame: Frame) -> list[Segment]:
        """Take the next frame, and return the segments that have ended by it."""
        time = frame.time
        if time is None:
            time = 0.0 if self._time is None else self._time + GLIMPSE_SECONDS + STEP_SECONDS
        if not is_due(time, self._time, STEP_SECONDS):
            return []
        interrupted = self._time is not None and not 0 <= time - self._time <= WINDOW_SECONDS
        ended = self.finish() if interrupted else []
        self._time = time
        self._unrendered.append((time, frame))
        if is_due(time, self._glimpsed_at, GLIMPSE_SECONDS):
            ended += self._glance(frame, time)
        return ended

    def finish(self) -> list[Segment]:
        """The segments that are still open. The segmenter can then take another video."""
        self._time = self._glimpse = self._glimpsed_at = None
        self._unrendered.clear()
        return self._end_movement()

    def _glance(self, frame: Frame, time: float) -> list[Segment]:
        before, self._glimpse = self._glimpse, glimpse(frame.reduced(min(GLIMPSE_SIZE)))
        change = 0.0 if before is None else changed_share(before, self._glimpse)
        recent, self._unrendered, self._glimpsed_at = self._unrendered, [(time, frame)], time
        if change >= MOVING_SHARE:
            self._moved_at = time
        elif not self._window:
            return []
        elif time - self._moved_at >= REST_SECONDS:
            return self._end_movement()

        if self._window:
            recent = recent[1:]
        else:
            self._named_until = recent[0][0]
            self._judged_at = self._named_until + WINDOW_SECONDS - HOP_SECONDS
        self._window.extend(Frame.of(small_picture(one), at) for at, one in recent)
        self._changes.append(change)
        if self._moved_at - self._judged_at < HOP_SECONDS:
            return []
        # A window speaks for its middle.
        return self._judge(until=time - (WINDOW_SECONDS - HOP_SECONDS) / 2)

    def _judge(self, until: float) -> list[Segment]:
        while _time_of(self._window[0]) < self._moved_at - WINDOW_SECONDS - GLIMPSE_SECONDS:
            self._window.popleft()
        frames = [frame for frame in self._window if _time_of(frame) <= self._moved_at]
        verdict = self._recognize(frames)
        segment = Segment(self._named_until, until, verdict.label, verdict.novelty, frames)
        self._judged_at, self._named_until = self._moved_at, until
        return self._vote(_Run(segment, sum(self._changes) if verdict.label is None else -verdict.novelty))

    def _vote(self, window: _Run) -> list[Segment]:
        """It takes two windows in a row to change the label: one alone mostly straddles two actions."""
        run, dissent, self._dissent = self._run, self._dissent, None
        if run is None:
            self._run = window
        elif window.segment.label == run.segment.label:
            self._run = run.joined(window)
        elif dissent and dissent.segment.label == window.segment.label:
            self._run = dissent.joined(window)
            return [run.segment]
        elif dissent and dissent.segment.label is not None:
            # Brief actions in quick succession each get one window.
            self._run, self._dissent = dissent, window
            return [run.segment]
        else:
            self._run, self._dissent = run.joined(dissent) if dissent else run, window
        return []

    def _end_movement(self) -> list[Segment]:
        ended = []
        if self._window and self._moved_at - self._named_until >= SHORTEST_SECONDS:
            ended = self._judge(until=self._moved_at)
        run, dissent, self._run, self._dissent = self._run, self._dissent, None, None
        self._window.clear()
        self._changes.clear()
        if run is None:
            return ended
        if dissent is None:
            return [*ended, run.segment]
        if dissent.segment.label is None:
            return [*ended, run.joined(dissent).segment]
        return [*ended, run.segment, dissent.segment]


def _time_of(frame: Frame) -> float:
    return frame.time or 0.0
