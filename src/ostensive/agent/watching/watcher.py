"""Takes frames one at a time, from any source, and says what came and went."""

import logging
import math
import time as clock
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from ostensive.agent.inbox import Inbox
from ostensive.agent.senses import check_kind
from ostensive.agent.sight import Sight
from ostensive.agent.watching.background import Background
from ostensive.agent.watching.events import Event, Sighting, Tracker
from ostensive.agent.watching.keeping import Keeper
from ostensive.agent.watching.movements import ActionTracker
from ostensive.agent.watching.people import FaceTracker
from ostensive.agent.watching.things import ThingTracker
from ostensive.errors import InputError, ModelError
from ostensive.media.frames import Frame
from ostensive.media.looks import Piece
from ostensive.media.playback import single_frame
from ostensive.store.database import Database

# A second's worth, which is about what one judgement of a movement may take on a slow machine.
ACTION_BACKLOG = 32

log = logging.getLogger(__name__)


class Watcher:
    """Made by `Agent.watcher`, for one thread at a time."""

    def __init__(
        self,
        database: Database,
        sight: Sight,
        inbox: Inbox | None,
        kinds: Sequence[str] | str | None,
        live: bool,
    ) -> None:
        self._database = database
        self._sight = sight
        self._keeper = Keeper(inbox, sight.senses) if inbox else None
        self._kinds = [check_kind(kind) for kind in ([kinds] if isinstance(kinds, str) else kinds or [])]
        self._is_live = live
        self._trackers: dict[str, Tracker] = {}
        self._memory: tuple[int, int] | None = None
        self._started: float | None = None
        self._time = -math.inf
        self._epoch = 0.0

    @property
    def sightings(self) -> list[Sighting]:
        """What is in view now, steadied, for drawing."""
        return [sighting for tracker in self._trackers.values() for sighting in tracker.sightings]

    def push(
        self, picture: Piece, time: float | None = None, *, skipped: Iterable[Frame] = ()
    ) -> list[Event]:
        """The events that this picture settles.

        `time` is in seconds; without it, it is the time since the first push. `skipped` are timed frames that
        came since the last push: too late to be named, but part of any movement.
        """
        frame = single_frame(picture)
        if self._started is None:
            self._started = clock.monotonic()
        if time is None:
            time = clock.monotonic() - self._started if frame.time is None else frame.time
        if not math.isfinite(time):
            raise InputError(f"a frame's time is a number of seconds, not {time}")
        # A clock that was set back starts another video.
        events = self.finish() if time < self._time else []
        self._time, self._epoch = time, clock.time() - time
        events += self._follow_memory()
        frame = frame.at(time)
        for kind, tracker in self._trackers.items():
            for each in (*skipped, frame) if kind == "action" else (frame,):
                events += self._dated(tracker.push(each))
        return events

    def finish(self) -> list[Event]:
        """Everything in view leaves and movements end. The watcher can then take more frames."""
        trackers, self._trackers, self._memory = self._trackers, {}, None
        return self._dated([event for tracker in trackers.values() for event in tracker.finish()])

    def _follow_memory(self) -> list[Event]:
        """Notices lessons, from this process or another."""
        memory = self._database.rewrites, self._sight.episodes.newest()
        if memory == self._memory:
            return []
        self._memory = memory
        kinds = self._kinds or ["object", *filter(self._can_name, ["face", "action"])]
        dropped = [self._trackers.pop(kind) for kind in list(self._trackers) if kind not in kinds]
        for tracker in self._trackers.values():
            tracker.look_again()
        self._trackers = {kind: self._trackers.get(kind) or self._tracker(kind) for kind in kinds}
        return self._dated([event for tracker in dropped for event in tracker.finish()])

    def _can_name(self, kind: str) -> bool:
        return self._sight.episodes.has_any(kind) and (kind != "face" or self._has_face_models)

    @cached_property
    def _has_face_models(self) -> bool:
        try:
            self._sight.senses.faces.load()
        except ModelError as error:
            log.warning("faces will not be named: %s", error)
            return False
        return True

    def _tracker(self, kind: str) -> Tracker:
        if kind == "object":
            return ThingTracker(self._sight, self._keeper)
        tracker = FaceTracker(self._sight) if kind == "face" else ActionTracker(self._sight, self._keeper)
        return Background(tracker, ACTION_BACKLOG if kind == "action" else 1) if self._is_live else tracker

    def _dated(self, events: list[Event]) -> list[Event]:
        if not self._is_live:
            return events
        return [replace(event, clock=round(self._epoch + event.time, 3)) for event in events]
