"""Runs a watcher over a camera or a recording."""

import math
import os
import threading
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, closing

from ostensive.agent.watching.events import Event, Sighting, time_of
from ostensive.agent.watching.watcher import Watcher
from ostensive.errors import InputError
from ostensive.media.cameras import camera_of
from ostensive.media.frames import Frame
from ostensive.media.live import LiveSource
from ostensive.media.playback import Recording, play

# After this long without a frame, nothing counts as in view.
BLIND_SECONDS = 3.0

OnFrame = Callable[[Frame, list[Sighting]], None]


def watch(
    make_watcher: Callable[[bool], Watcher],
    source: int | Recording,
    *,
    output: str | os.PathLike[str] | None,
    seconds: float | None,
    fps: float,
    stop: threading.Event,
    on_frame: OnFrame | None,
) -> Generator[Event]:
    if seconds is not None and not seconds > 0:
        raise InputError(f"the time to watch must be above zero, not {seconds}")
    limit = seconds or math.inf
    with ExitStack() as resources:
        video = None
        if output is not None:
            from ostensive.media.annotated import AnnotatedVideo

            video = resources.enter_context(AnnotatedVideo(output))
        batches: Iterable[list[Frame]]
        if camera := camera_of(source):
            batches = resources.enter_context(LiveSource(camera, stop))
        else:
            assert not isinstance(source, int)
            batches = ([frame] for frame in resources.enter_context(closing(play(source, fps))))
        is_live = bool(camera and not camera.is_recording)
        watcher = make_watcher(is_live)

        first_time = None
        started = last_frame = time.monotonic()
        try:
            for batch in batches:
                is_overdue = is_live and first_time is not None and time.monotonic() - started > limit
                if stop.is_set() or is_overdue:
                    break
                if not batch:
                    if is_live and time.monotonic() - last_frame > BLIND_SECONDS:
                        yield from watcher.finish()
                    continue
                *skipped, newest = batch
                first_time = time_of(newest) if first_time is None else first_time
                if not is_live and time_of(newest) - first_time >= limit:
                    break
                events = watcher.push(newest, skipped=skipped)
                if video:
                    for frame in batch:
                        video.write(frame, watcher.sightings, wait=not is_live)
                if on_frame:
                    on_frame(newest, watcher.sightings)
                yield from events
                last_frame = time.monotonic()
        except InputError:
            # A recording that is cut short still gives all that it showed.
            yield from watcher.finish()
            raise
        yield from watcher.finish()
