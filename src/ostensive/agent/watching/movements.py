"""Follows the actions in view."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ostensive.agent.results import Recognition
from ostensive.agent.segments import ActionSegmenter, Segment
from ostensive.agent.senses import Look
from ostensive.agent.sight import Sight
from ostensive.agent.watching.events import Event, Sighting
from ostensive.agent.watching.keeping import Keeper
from ostensive.media.frames import Box, Frame
from ostensive.perception.change import box_around, changes, thumbnail

# A briefer unknown movement is not worth a question.
KEPT_SECONDS = 1.0
REGION_FRAMES = 6


class _Judged(NamedTuple):
    frames: Sequence[Frame]
    look: Look
    seen: Recognition


class ActionTracker:
    def __init__(self, sight: Sight, keeper: Keeper | None) -> None:
        self._sight = sight
        self._keeper = keeper
        self._segmenter = ActionSegmenter(self._recognize)
        self._judged: deque[_Judged] = deque(maxlen=4)
        self._size = 1, 1
        self._ongoing: Segment | None = None
        self.sightings: list[Sighting] = []

    def push(self, frame: Frame) -> list[Event]:
        self._size = frame.size
        events = [self._event(segment) for segment in self._segmenter.push(frame)]
        if (ongoing := self._segmenter.ongoing) is not self._ongoing:
            self._ongoing, self.sightings = ongoing, [self._sighting(ongoing)] if ongoing else []
        return events

    def look_again(self) -> None:
        """Each window is judged by the memory of its moment."""

    def finish(self) -> list[Event]:
        self._ongoing, self.sightings = None, []
        return [self._event(segment) for segment in self._segmenter.finish()]

    def _recognize(self, frames: list[Frame]) -> Recognition:
        look = self._sight.senses.look_at_frames(frames, "action", None)
        self._judged.append(_Judged(frames, look, self._sight.recognize(look)))
        return self._judged[-1].seen

    def _event(self, segment: Segment) -> Event:
        sighting = self._sighting(segment)
        if segment.label is None:
            if not any(judged.frames is segment.frames for judged in self._judged):
                self._recognize(list(segment.frames))
            judged = next((each for each in self._judged if each.frames is segment.frames), self._judged[-1])
            sighting = replace(Sighting.of(judged.seen, sighting.box), label=None)
            if self._keeper and segment.end - segment.start >= KEPT_SECONDS:
                self._keeper.keep(judged.look)
        elif self._keeper and segment.end - segment.start >= KEPT_SECONDS:
            for judged in self._judged:
                if judged.frames is segment.frames:
                    self._keeper.keep_if_doubtful(judged.look)
        return sighting.event("action" if segment.label else "unknown", segment.start, segment.end)

    def _sighting(self, segment: Segment) -> Sighting:
        return Sighting("action", segment.label, self._moving_part(segment.frames), segment.novelty)

    def _moving_part(self, frames: Sequence[Frame]) -> Box:
        picked = np.linspace(0, len(frames) - 1, REGION_FRAMES).round().astype(int)
        first, *rest = (thumbnail(frames[index]) for index in picked)
        moved = np.logical_or.reduce([changes(first, later) for later in rest])
        return box_around(moved, self._size)
