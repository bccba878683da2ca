"""How the default learner copes with many labels and with many frames, on generated vectors.

python benchmarks/large_learner.py [--labels 10000] [--frames 1000000]
"""

import argparse
import resource
import time

import numpy as np

from ostensive.learning.discriminant import Discriminant
from ostensive.learning.novelty import WhitenedCosine
from ostensive.perception.network import Network
from ostensive.perception.objects import ObjectEncoder
from ostensive.vectors import unit

VIEWS = ObjectEncoder(Network()).views
WIDTH = sum(view.width for view in VIEWS)
FRAMES_AN_EPISODE = 10
# About what encoding a photo takes, and so the least time between two lessons.
PAUSE_SECONDS = 0.015


def milliseconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - start)


def measure(labels, frames):
    """Teach `frames` unasked, as a replay does, then go on through the next refit, asking after each lesson."""
    random = np.random.default_rng(0)
    centres = random.standard_normal((labels, WIDTH), np.float32)
    noise = random.standard_normal((4096, WIDTH), np.float32)
    learner = Discriminant(VIEWS)
    rejector = WhitenedCosine(learner)

    def look(episode, rows):
        return unit(centres[episode % labels] + 0.6 * noise[random.integers(len(noise), size=rows)])

    def teach(episode):
        rows = FRAMES_AN_EPISODE
        learner.learn(look(episode, rows), [str(episode % labels)] * rows, [episode] * rows)

    def recognise(vectors):
        return rejector.novelty(vectors, learner.scores(vectors)) <= rejector.threshold(0.9)

    def lesson(episode):
        teach(episode)
        recognise(look(episode, 1))

    episodes = frames // FRAMES_AN_EPISODE
    replay = milliseconds(lambda: [teach(episode) for episode in range(episodes)])
    first = milliseconds(recognise, look(0, 1))
    asking = np.median([milliseconds(recognise, look(episode, 1)) for episode in range(50)])
    lessons = []
    for episode in range(episodes, episodes + min(episodes // 2, 600)):
        time.sleep(PAUSE_SECONDS)
        lessons.append(milliseconds(lesson, episode))
    restoring = milliseconds(Discriminant(VIEWS).restore, learner.state())
    kept = np.mean([recognise(look(episode, 1)) for episode in range(100)])
    print(
        f"{labels:6} labels {frames:8} frames: replay {(replay + first) / 1000:5.1f} s, recognise {asking:4.1f} ms, "
        f"lesson {np.median(lessons):4.1f} ms (slowest {max(lessons):3.0f}), restore {restoring:3.0f} ms, "
        f"{kept:.0%} known kept, peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--labels", type=int, default=10_000)
    parser.add_argument("--frames", type=int, default=1_000_000)
    arguments = parser.parse_args()
    measure(30, 3000)
    measure(30, arguments.frames)
    measure(arguments.labels, arguments.labels * 2 * FRAMES_AN_EPISODE)
