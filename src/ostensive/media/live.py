"""A camera, read on a thread of its own so that the newest frame is always at hand."""

import logging
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from typing import Self

from ostensive.errors import InputError
from ostensive.media.cameras import Camera
from ostensive.media.frames import Frame

BACKLOG = 16
FIRST_FRAME_SECONDS = 20.0
RETRY_SECONDS = 0.1, 2.0
POLL_SECONDS = 0.1
# How far a stream's own clock may fall behind the real one.
CLOCK_SLACK = 0.5

log = logging.getLogger(__name__)


class LiveSource:
    """Reconnects for as long as it is open, but only to a camera that gave a frame once."""

    def __init__(self, camera: Camera, stop: threading.Event) -> None:
        self._camera = camera
        self._stop = stop
        self._closed = threading.Event()
        self._frames: deque[Frame] = deque(maxlen=BACKLOG)
        self._changed = threading.Condition()
        self._has_ended = False
        self._failure: Exception | None = None
        self._clock = _Clock()
        self._reader = threading.Thread(target=self._run, name="camera", daemon=True)

    def __enter__(self) -> Self:
        """Waits for the first frame."""
        self._reader.start()
        deadline = time.monotonic() + FIRST_FRAME_SECONDS
        try:
            while not (self._wait() or self._stop.is_set()):
                if time.monotonic() > deadline:
                    raise InputError(f"{self._camera} gave no frame in {FIRST_FRAME_SECONDS:g} s")
        except BaseException:
            self._closed.set()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._reader.join(timeout=1)

    def __iter__(self) -> Iterator[list[Frame]]:
        """The frames that came since the last step, newest last; empty now and then while none come."""
        while not self._stop.is_set():
            with self._changed:
                self._wait()
                count = min(1, len(self._frames)) if self._camera.is_recording else len(self._frames)
                batch = [self._frames.popleft() for _ in range(count)]
                is_over = self._has_ended and not batch
                self._changed.notify_all()
            if is_over:
                break
            yield batch
        if self._failure:
            raise self._failure

    def _wait(self) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: bool(self._frames) or self._has_ended, POLL_SECONDS)

    def _run(self) -> None:
        try:
            self._read()
        except Exception as error:
            self._failure = error
        with self._changed:
            self._has_ended = True
            self._changed.notify_all()

    def _read(self) -> None:
        pause, has_opened, is_lost = RETRY_SECONDS[0], False, False
        while True:
            count, failure = 0, None
            try:
                with closing(self._camera.frames()) as frames:
                    for frame in frames:
                        if is_lost:
                            log.warning("reconnected to %s", self._camera)
                        count, has_opened, is_lost = count + 1, True, False
                        if not self._hand_over(frame):
                            return
            except InputError as error:
                if not has_opened or self._camera.is_recording:
                    raise
                failure = error
            if not has_opened:
                raise InputError(f"{self._camera} gave no frames")
            if self._camera.is_recording:
                return
            # One frame for each request is a snapshot address, which is meant to be asked again.
            if not is_lost and (failure or count != 1):
                is_lost = True
                log.warning("lost %s; reconnecting", self._camera)
            pause = RETRY_SECONDS[0] if count else min(2 * pause, RETRY_SECONDS[1])
            if self._closed.wait(pause):
                return

    def _hand_over(self, frame: Frame) -> bool:
        with self._changed:
            while self._camera.is_recording and len(self._frames) == BACKLOG and not self._closed.is_set():
                self._changed.wait(POLL_SECONDS)
            self._frames.append(
                frame if self._camera.is_recording else frame.at(self._clock.read(frame.time))
            )
            self._changed.notify_all()
        return not self._closed.is_set()


class _Clock:
    """Seconds since the first frame, across reconnections.

    Frames arrive in bursts, so the camera's own time stamps set the spacing wherever they make sense.
    """

    def __init__(self) -> None:
        self._start: float | None = None
        self._stamp: float | None = None
        self._arrival = self._time = 0.0

    def read(self, stamp: float | None) -> float:
        if self._start is None:
            self._start = time.monotonic()
        arrival = time.monotonic() - self._start
        step = arrival - self._arrival
        if stamp is not None and self._stamp is not None and 0.002 < stamp - self._stamp < 1:
            step = stamp - self._stamp
        self._stamp, self._arrival = stamp, arrival
        self._time = max(self._time + step, arrival - CLOCK_SLACK)
        return self._time
