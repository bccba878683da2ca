"""Runs a slow tracker beside the others, so that a live source's names do not wait for it."""

import threading
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor

from ostensive.agent.watching.events import Event, Sighting, Tracker
from ostensive.media.frames import Frame


class Background:
    """When more than `backlog` frames are waiting, the oldest are dropped."""

    def __init__(self, tracker: Tracker, backlog: int) -> None:
        self.sightings: list[Sighting] = []
        self._tracker = tracker
        self._waiting: deque[Frame] = deque(maxlen=backlog)
        self._is_stale = threading.Event()
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="watch")
        self._work: Future[list[Event]] | None = None

    def push(self, frame: Frame) -> list[Event]:
        """Gives the events of earlier frames, and raises their errors."""
        self._waiting.append(frame)
        if self._work and not self._work.done():
            return []
        events = self._collect()
        self._work = self._worker.submit(self._follow, self._take_waiting())
        return events

    def look_again(self) -> None:
        self._is_stale.set()

    def finish(self) -> list[Event]:
        self._worker.shutdown()
        events = self._collect() + self._follow(self._take_waiting()) + self._tracker.finish()
        self.sightings = []
        return events

    def _take_waiting(self) -> list[Frame]:
        return [self._waiting.popleft() for _ in range(len(self._waiting))]

    def _collect(self) -> list[Event]:
        work, self._work = self._work, None
        return work.result() if work else []

    def _follow(self, frames: list[Frame]) -> list[Event]:
        if self._is_stale.is_set():
            self._is_stale.clear()
            self._tracker.look_again()
        events = [event for frame in frames for event in self._tracker.push(frame)]
        self.sightings = self._tracker.sightings
        return events
