"""Follows the object at one place in the picture."""

from collections import deque
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ostensive.agent.senses import Look
from ostensive.agent.sight import Sight
from ostensive.agent.watching.events import Event, Sighting, time_of, whole
from ostensive.agent.watching.keeping import Keeper
from ostensive.agent.watching.track import Track
from ostensive.errors import InputError
from ostensive.media.frames import Box, Frame
from ostensive.perception.change import blurredness

# Looks this recent and this alike are of one thing, and are judged together.
POOLED_SECONDS = 0.4
SAME_THING = 0.75
ANOTHER_THING = 0.55
KEPT_LOOKS = 4
# Sharp photos are near 0.4. A picture at rest has no motion blur, and may just come from a soft lens.
BLURRED, BLURRED_AT_REST = 0.6, 0.7


class _Glance(NamedTuple):
    time: float
    look: Look
    gist: np.ndarray
    box: Box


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

    @property
    def label(self) -> str | None:
        return self.track.shown.label if self.track.shown else None

    @property
    def is_held(self) -> bool:
        """Whether the last look found a part of the picture to look at."""
        return bool(self._recent and self._recent[-1].look.box)

    def look(self, frame: Frame, box: Box | None = None) -> None:
        look = self._sight.senses.look_at_frames([frame], "object", box)
        if box is None:
            look = self._where_it_was(frame, look) or self._other_reading(look) or look
        gist = self._sight.recognizer("object").looks.gist(look.vectors)
        self._recent.append(_Glance(time_of(frame), look, gist, look.box or whole(frame)))
        self._judge()

    def rest(self) -> None:
        """The picture has not changed since the last look."""
        if self._seen and self._seen.label is None:
            self._gather(self._recent[-1], BLURRED_AT_REST)

    def see_nothing(self) -> None:
        self._seen = self._unknown_gist = None
        self._recent.clear()

    def reconsider(self) -> None:
        """Judges the last look by the memory as it is now. The present name gets no benefit of the doubt."""
        self._named_gist = None
        if self._recent:
            self._judge()

    def update(self, time: float, *, is_explained: bool = False) -> list[Event]:
        """Counts the last look as true at this time. What another place explains is no news as an unknown."""
        if is_explained and not self.track.is_reported_unknown:
            self.track.start_another_unknown(time)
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

    def _where_it_was(self, frame: Frame, look: Look) -> Look | None:
        """The search for a held thing misses it in some frames, while it has not moved."""
        shown = self.track.shown
        if look.box or not shown or not shown.label or shown.box == whole(frame):
            return None
        with suppress(InputError):  # the picture has shrunk
            again = self._sight.senses.look_at_frames([frame], "object", shown.box)
            if self._name_of(again) == shown.label:
                return again
        return None

    def _other_reading(self, look: Look) -> Look | None:
        """Where it is in doubt whether anything is held, the reading that has a name is the right one."""
        if not look.held or not look.held.otherwise or self._name_of(look):
            return None
        other = self._sight.senses.look_at_held(look.held.otherwise)
        return other if self._name_of(other) else None

    def _name_of(self, look: Look) -> str | None:
        return self._sight.recognizer("object").recognize(look.vectors).label

    def _judge(self) -> None:
        *before, now = self._recent
        alike = [
            each
            for each in before
            if now.time - each.time < POOLED_SECONDS and each.gist @ now.gist > SAME_THING
        ]
        vectors = np.vstack([each.look.vectors for each in (*alike, now)])
        self._seen = Sighting.of(self._sight.recognizer("object").recognize(vectors), now.box)
        # A region that is found in one look and not in the next looks like another thing, but is none.
        is_flicker = (
            self._unknown_gist is not None and before and bool(before[-1].look.box) != bool(now.look.box)
        )
        if self._seen.label is None and not is_flicker:
            self._gather(now, BLURRED)

    def _gather(self, now: _Glance, too_blurred: float) -> None:
        if self._unknown_gist is None or self._unknown_gist @ now.gist < ANOTHER_THING:
            self._unknown_gist, self._is_kept = now.gist, False
            self._episode.clear()
            self.track.start_another_unknown(now.time)
        is_new = not any(earlier is now.look for earlier in self._episode)
        if is_new and not self._is_kept and blurredness(now.look.crops[0]) < too_blurred:
            self._episode.append(now.look)
