"""How `watch` does on a 720p, 30 frames/s RTSP camera that another process serves on loopback.

python benchmarks/watch.py                          name latency, keeping up, and CPU on a still scene
python benchmarks/watch.py --minutes 30             resident memory during a long watch with lessons
python benchmarks/watch.py --minutes 60 --unpaced   the same on a small video file, as fast as it goes
"""

import argparse
import itertools
import multiprocessing
import resource
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from cameras import Camera

from ostensive import Agent
from ostensive.media.cameras import camera_of
from ostensive.media.live import LiveSource
from support import changed, pan, photo, write_video

FPS = 30
HD = 1280, 720
TAUGHT = ["coffee", "chelsea", "rocket", "motorcycle"]
UNTAUGHT = ["coins", "brick"]
# Not a multiple of any interval between looks, so that cuts fall at every phase.
SCENE_FRAMES = 47
SETTLING_SECONDS = 2
LESSON_SECONDS = 30


def moving():
    return [picture for name in TAUGHT for picture in pan(photo(name), SCENE_FRAMES, HD)]


def still():
    picture, random = next(pan(photo("coffee"), 1, HD)), np.random.default_rng(0)
    return [(picture + random.normal(0, 4, picture.shape)).clip(0, 255).astype(np.uint8) for _ in range(FPS)]


def daily(size=(640, 360)):
    """A minute in which each scene moves for a second and then rests."""
    scenes = [list(pan(photo(name), FPS, size)) for name in TAUGHT + UNTAUGHT]
    return [picture for scene in scenes for picture in scene + scene[-1:] * 9 * FPS]


def _serve(make_pictures, pipe):
    with Camera(make_pictures()) as camera:
        pipe.send(camera.address())
        while pipe.recv():
            pipe.send(camera.sent[:])
            camera.sent.clear()


@contextmanager
def served(make_pictures):
    """The camera's address, and a function that gives the times at which it has sent frames."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(make_pictures, theirs), daemon=True)
    process.start()
    yield ours.recv(), lambda: ours.send(True) or ours.recv()
    ours.send(False)
    process.join()


def teach_action(agent):
    agent.teach("pan", list(pan(photo("gravel"))), kind="action")


def latency(agent, address, sent_times, seconds, title):
    looked, start, cpu = [], time.monotonic(), time.process_time()
    events = agent.watch(address, seconds=seconds, on_frame=lambda frame, _: looked.append(frame.time))
    named = [(time.monotonic(), event.label) for event in events if event.type == "appeared"]
    cores = (time.process_time() - cpu) / (time.monotonic() - start)
    time.sleep(0.5)
    sent, delays = sent_times()[: round(seconds * FPS)], []
    # The first cut falls while the stream is still being opened, and the last as the watch ends.
    for scene, (cut, next_cut) in list(enumerate(itertools.pairwise(sent[::SCENE_FRAMES])))[1:]:
        label = TAUGHT[scene % len(TAUGHT)]
        delays.append(next((at - cut for at, name in named if name == label and cut < at < next_cut), np.inf))
    print(
        f"{title}: {len(delays)} cuts named after {np.median(delays):.3f} s (median), {max(delays):.3f} s (worst), "
        f"{delays[-1]:.3f} s (last); handled {len(looked)} of {len(sent)} frames; {cores:.2f} cores"
    )


def cores_after_settling(run, seconds):
    """`run` is given an event that is set when it should stop."""
    stop = threading.Event()
    worker = threading.Thread(target=run, args=[stop])
    worker.start()
    time.sleep(SETTLING_SECONDS)
    cpu = time.process_time()
    time.sleep(seconds)
    cores = (time.process_time() - cpu) / seconds
    stop.set()
    worker.join()
    return cores


def still_scene(agent, seconds):
    def decode(stop):
        with LiveSource(camera_of(address), stop) as source:
            for _ in source:
                pass

    with served(still) as (address, _):
        decoding = cores_after_settling(decode, seconds)
        for kinds in (["object"], ["object", "action"]):
            cores = cores_after_settling(
                lambda stop, kinds=kinds: list(agent.watch(address, kinds=kinds, stop=stop)), seconds
            )
            print(
                f"still scene, {' and '.join(kinds)}: {cores - decoding:.3f} cores beyond {decoding:.3f} to decode"
            )


def file_speed(agent, folder):
    pictures = moving()
    video, start = write_video(folder / "moving.mp4", pictures), time.monotonic()
    list(agent.watch(video))
    print(
        f"720p file that never rests: {len(pictures) / FPS / (time.monotonic() - start):.1f} times real time"
    )


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def soak(agent, source, minutes):
    lessons, samples, start = 0, [], time.monotonic()

    def attend(frame, _):
        nonlocal lessons
        if frame.time >= (lessons + 1) * LESSON_SECONDS:
            lessons += 1
            name = TAUGHT[lessons % len(TAUGHT)]
            agent.teach(name, changed(photo(name), lessons))
        if frame.time >= len(samples) * minutes * 60 / 12:
            samples.append(resident_megabytes())
            print(f"{frame.time / 60:6.1f} min  {samples[-1]:5.0f} MB  {lessons} lessons", flush=True)

    events = sum(1 for _ in agent.watch(source, seconds=minutes * 60, on_frame=attend))
    print(
        f"{events} events in {(time.monotonic() - start) / 60:.1f} min; resident memory went from "
        f"{samples[len(samples) // 4]:.0f} MB after a quarter of the time to {resident_megabytes():.0f} MB"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=float, default=20, help="for each live measurement")
    parser.add_argument("--minutes", type=float)
    parser.add_argument("--unpaced", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, Agent((folder := Path(name)) / "memory") as agent:
        for label in TAUGHT:
            agent.teach(label, photo(label))
        agent.recognize(photo(TAUGHT[0]))
        if not options.minutes:
            file_speed(agent, folder)
            with served(moving) as (address, sent_times):
                latency(agent, address, sent_times, options.seconds, "moving scene, objects")
                teach_action(agent)
                latency(agent, address, sent_times, options.seconds, "moving scene, objects and actions")
            return still_scene(agent, options.seconds / 2)
        teach_action(agent)
        if options.unpaced:
            video = write_video(folder / "minute.mp4", daily((320, 180))[::2], fps=FPS // 2)
            return soak(agent, itertools.repeat(video), options.minutes)
        with served(daily) as (address, _):
            soak(agent, address, options.minutes)


if __name__ == "__main__":
    main()
