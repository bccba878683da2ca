"""Action recognition on real clips. DATA is a folder with an index.csv of clips.

python benchmarks/actions.py accuracy DATA [--pair sit stand]   with all labels, and the direction of time
python benchmarks/actions.py unknown DATA                       untaught actions, after a few lessons
python benchmarks/actions.py speed DATA                         recognising a clip, decoding included
python benchmarks/actions.py memory DATA [--minutes 60]         resident memory while watching a long file
"""

import argparse
import itertools
import resource
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from ostensive import Agent
from ostensive.lab.datasets import read_indexed
from ostensive.lab.features import encode_items
from ostensive.lab.metrics import mean_class_accuracy
from ostensive.lab.odn_encoders import action_encoder
from ostensive.learning.protocols import predict
from ostensive.learning.registry import make_learner, make_rejector
from ostensive.media.frames import Frame, resize
from ostensive.media.looks import frames_of
from support import write_video

CLIPS = 20
DRAWS = 30
RECALL = 0.9
LONG_VIDEO_FPS = 15
SECONDS_A_CLIP = 30


def taught(dataset, features, rows):
    """One lesson a clip, as the agent takes them."""
    learner = make_learner("default", features.views)
    for row in rows:
        learner.learn(features.vectors[[row]], [dataset.items[row].label])
    return learner


def accuracy(dataset, features, classes):
    train, test = (rows[np.isin(dataset.labels[rows], classes)] for rows in (dataset.train, dataset.test))
    at_once = make_learner("default", features.views)
    at_once.learn(features.vectors[train], dataset.labels[train].tolist(), dataset.episodes[train].tolist())
    whole, by_clip = (
        mean_class_accuracy(dataset.labels[test], predict(learner, features.vectors[test]))
        for learner in (at_once, taught(dataset, features, train))
    )
    return f"{whole:.1f}% learned at once, {by_clip:.1f}% clip by clip, on {len(test)} test clips"


def told_from_reverse(path):
    """Both directions are taught, then shown again without their first and last frame."""
    encoder, frames = action_encoder(), list(frames_of(path))

    def describe(shown):
        timed = (Frame.of(frame.pixels, slot.time) for frame, slot in zip(shown, frames, strict=False))
        return encoder.encode(encoder.crops(timed))[:1]

    learner = make_learner("default", encoder.views)
    learner.learn(np.vstack([describe(frames), describe(frames[::-1])]), ["forwards", "backwards"])
    again = np.vstack([describe(frames[1:-1]), describe(frames[-2:0:-1])])
    return predict(learner, again) == ["forwards", "backwards"]


def spread_over(dataset, rows):
    return [dataset.items[row] for row in rows[np.linspace(0, len(rows) - 1, CLIPS).astype(int)]]


def report_accuracy(dataset, options):
    features = encode_items(dataset.items, action_encoder)
    print("Mean class accuracy:", accuracy(dataset, features, dataset.classes))
    if options.pair:
        print(f"{' against '.join(options.pair)}:", accuracy(dataset, features, options.pair))
    told = sum(told_from_reverse(item.path) for item in spread_over(dataset, dataset.test))
    print(f"Told from their reverse: {told} of {CLIPS} clips")


def shares_named(dataset, features, labels, clips, random):
    """Of other takes from the taught videos, of the taught actions elsewhere, and of untaught actions."""
    known = random.choice(dataset.classes, labels, replace=False)
    groups = []
    for label in known:
        own = dataset.groups(dataset.of_class(label, dataset.train))
        groups += [random.permutation(own[index]) for index in random.permutation(len(own))[:clips]]
    learner = taught(dataset, features, [group[0] for group in groups])
    rejector = make_rejector("default", learner, features.views)

    def named(rows):
        vectors = features.vectors[rows]
        return rejector.novelty(vectors, learner.scores(vectors)) <= rejector.threshold(RECALL)

    is_known = np.isin(dataset.labels[dataset.test], known)
    takes = np.concatenate([group[1:] for group in groups])
    return [named(rows) for rows in (takes, dataset.test[is_known], dataset.test[~is_known])]


def report_unknown(dataset, options):
    features = encode_items(dataset.items, action_encoder)
    print("Labels  Clips each  Given a name (%): same scene  other scenes  untaught")
    for labels, clips in itertools.product([2, 5], [1, 3, 10]):
        random = np.random.default_rng(0)
        draws = [shares_named(dataset, features, labels, clips, random) for _ in range(DRAWS)]
        same, other, untaught = (100 * np.concatenate(part).mean() for part in zip(*draws, strict=True))
        print(f"{labels:6}  {clips:10}  {same:28.0f}  {other:12.0f}  {untaught:8.0f}")


@contextmanager
def coached(dataset):
    with tempfile.TemporaryDirectory() as folder, Agent(Path(folder) / "memory") as agent:
        for item in spread_over(dataset, dataset.train):
            agent.teach(item.label, item.path, kind="action")
        yield agent, Path(folder)


def report_speed(dataset, options):
    wall, processor = [], []
    with coached(dataset) as (agent, _):
        agent.recognize(dataset.items[0].path, kind="action")
        for item in spread_over(dataset, dataset.test):
            started = time.perf_counter(), time.process_time()
            agent.recognize(item.path, kind="action")
            wall.append(time.perf_counter() - started[0])
            processor.append(time.process_time() - started[1])
    print(f"Recognising a clip: median {statistics.median(wall):.3f} s, slowest {max(wall):.3f} s")
    print(f"Processor time: median {statistics.median(processor):.3f} s")


def long_video(dataset, minutes):
    """The test clips in turn, each followed by a rest."""
    clips = itertools.cycle(spread_over(dataset, dataset.test))
    for item in itertools.islice(clips, round(minutes * 60 / SECONDS_A_CLIP)):
        pictures = [resize(frame.pixels, 320, 240) for frame in frames_of(item.path)][::2]
        yield from pictures + pictures[-1:] * (SECONDS_A_CLIP * LONG_VIDEO_FPS - len(pictures))


def report_memory(dataset, options):
    marks = list(np.linspace(0, 60 * options.minutes - 1, 7))

    def attend(frame, _):
        if marks and frame.time >= marks[0]:
            del marks[0]
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            print(f"{frame.time / 60:5.1f} min  {pages * resource.getpagesize() / 2**20:5.0f} MB", flush=True)

    with coached(dataset) as (agent, folder):
        video = write_video(folder / "long.mp4", long_video(dataset, options.minutes), LONG_VIDEO_FPS)
        start = time.monotonic()
        segments = sum(1 for _ in agent.watch(video, kinds=["action"], on_frame=attend))
        print(f"{segments} segments in {time.monotonic() - start:.0f} s")


REPORTS = {
    "accuracy": report_accuracy,
    "unknown": report_unknown,
    "speed": report_speed,
    "memory": report_memory,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("report", choices=REPORTS)
    parser.add_argument("data")
    parser.add_argument("--pair", nargs=2, metavar="LABEL", help="two classes to tell apart on their own")
    parser.add_argument("--minutes", type=float, default=60, help="the length of the long video")
    parser.add_argument("--validate", action="store_true", help="test on a third of the training groups")
    arguments = parser.parse_args()
    data = read_indexed(arguments.data)
    REPORTS[arguments.report](data.validation() if arguments.validate else data, arguments)
