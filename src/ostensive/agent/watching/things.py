"""Follows the objects in view."""

from collections import deque
from typing import NamedTuple

import numpy as np

from ostensive.agent.senses import Look
from ostensive.agent.sight import Sight
from ostensive.agent.watching.events import Event, Sighting, time_of, whole
from ostensive.agent.watching.keeping import Keeper
from ostensive.agent.watching.track import NAMING_SECONDS, Track
from ostensive.media.frames import Box, Frame
from ostensive.perception.change import BLURRED, blurredness, has_changed, is_blank, is_cut, thumbnail
from ostensive.perception.windows import is_due

# Between looks at a scene that moves but keeps its name.
LOOK_SECONDS = 0.16
# Looks this recent and this alike are of one thing, and are judged together.
POOLED_SECONDS = 0.4
SAME_THING = 0.75
ANOTHER_THING = 0.55
KEPT_LOOKS = 4


class _Glance(NamedTuple):
    time: float
    look: Look
    gist: np.ndarray


class Thing:
    """What is at one place: its steadied name and, while that is unknown, a short episode for the inbox."""

    def __init__(self, sight: Sight, keeper: Keeper | None) -> None:
        self.track = Track()
        self._sight = sight
        self._keeper = keeper
        self._seen: Sighting | None = None
        self._recent: deque[_Glance] = deque(maxlen=8)
        self._named_gist: np.ndarray | None = None
        self._unknown_gist: np.ndarray | None = None
        self._episode: deque[Look] = deque(maxlen=KEPT_LOOKS)
        self._is_kept = False

    def look(self, frame: Frame, box: Box | None = None) -> None:
        look = self._sight.senses.look_at_frames([frame], "object", box)
        recognizer = self._sight.recognizer("object")
        now = _Glance(time_of(frame), look, recognizer.looks.gist(look.vectors))
        self._recent.append(now)
        pooled = [
            earlier.look.vectors
            for earlier in self._recent
            if earlier is now
            or (now.time - earlier.time < POOLED_SECONDS and earlier.gist @ now.gist > SAME_THING)
        ]
        self._seen = Sighting.of(recognizer.recognize(np.vstack(pooled)), look.box or whole(frame))
        if self._seen.label is None:
            self._gather(now)

    def see_nothing(self) -> None:
        self._seen = self._unknown_gist = None
        self._recent.clear()

    def reconsider(self) -> None:
        """The present name gets no benefit of the doubt."""
        self._named_gist = None

    def update(self, time: float) -> list[Event]:
        """Counts the last look as true at this time."""
        gist = self._recent[-1].gist if self._recent else None
        is_same = gist is not None and self._named_gist is not None and gist @ self._named_gist > SAME_THING
        events = self.track.update(time, self._seen, looks_the_same=bool(is_same))
        if self._seen and self._seen.label and not self.track.is_in_doubt:
            self._named_gist, self._unknown_gist = gist, None
        if self._keeper and self.track.is_reported_unknown and self._episode and not self._is_kept:
            self._is_kept = True
            crops = [crop for look in self._episode for crop in look.crops]
            self._keeper.keep(Look("object", crops, np.vstack([look.vectors for look in self._episode])))
        return events

    def _gather(self, now: _Glance) -> None:
        if self._unknown_gist is None or self._unknown_gist @ now.gist < ANOTHER_THING:
            self._unknown_gist, self._is_kept = now.gist, False
            self._episode.clear()
            self.track.start_another_unknown(now.time)
        if not self._is_kept and blurredness(now.look.crops[0]) < BLURRED:
            self._episode.append(now.look)


class ThingTracker:
    def __init__(self, sight: Sight, keeper: Keeper | None) -> None:
        self._scene = Thing(sight, keeper)
        self._looked_at: np.ndarray | None = None
        self._look_time: float | None = None
        self._time = 0.0

    @property
    def sightings(self) -> list[Sighting]:
        return [shown] if (shown := self._scene.track.shown) else []

    def push(self, frame: Frame) -> list[Event]:
        self._time, small = time_of(frame), thumbnail(frame)
        if has_changed(self._looked_at, small):
            if not self._is_due(small):
                return []
            self._looked_at, self._look_time = small, self._time
            if is_blank(small):
                self._scene.see_nothing()
            else:
                self._scene.look(frame)
        return self._scene.update(self._time)

    def look_again(self) -> None:
        self._looked_at = None
        self._scene.reconsider()

    def finish(self) -> list[Event]:
        return self._scene.track.end(self._time)

    def _is_due(self, small: np.ndarray) -> bool:
        is_urgent = self._looked_at is None or self._scene.track.is_in_doubt or is_cut(self._looked_at, small)
        return is_due(self._time, self._look_time, NAMING_SECONDS if is_urgent else LOOK_SECONDS)
