"""A memory with 30 labels, one with 10,000, and one with a million frames. Their vectors are generated.

python benchmarks/scale.py    (needs about 4 GB of temporary disk)
"""

import argparse
import multiprocessing
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from inputs import image, jpeg, seconds

from ostensive import Agent
from ostensive.agent.senses import Senses
from ostensive.store.database import Database
from ostensive.store.episodes import Episodes
from ostensive.vectors import unit, view_columns

# Labels, episodes, frames an episode.
SIZES = {
    "30 labels": (30, 150, 4),
    "10,000 labels": (10_000, 20_000, 4),
    "1,000,000 frames": (1_000, 100_000, 10),
}
LESSONS = 30


def generated(views, label, frames, dice):
    """A label's centre, moved once for the episode and a little for each frame."""
    columns = view_columns(views)
    centre = np.random.default_rng(label).standard_normal(columns[-1].stop, np.float32)
    noise = dice.standard_normal((frames + 1, len(centre)), np.float32)
    vectors = centre + 0.7 * noise[0] + 0.3 * noise[1:]
    return np.hstack([unit(vectors[:, view]) for view in columns])


def build(folder, labels, episodes, frames):
    encoder, database, dice = Senses().encoder("object"), Database(folder), np.random.default_rng(0)
    jpegs = [jpeg("coffee", (8, 8))]
    for start in range(0, episodes, 1000):
        with database.writing():
            for number in range(start, min(start + 1000, episodes)):
                vectors = generated(encoder.views, number % labels, frames, dice)
                with database.lesson("teach") as lesson:
                    Episodes(database).add(
                        lesson,
                        "object",
                        "example",
                        f"thing {number % labels}",
                        jpegs=jpegs,
                        vectors=vectors,
                        fingerprint=encoder.fingerprint,
                    )
    database.close()
    # As at the end of any teaching: the learner is brought up to date and saved.
    start = time.perf_counter()
    with Agent(folder) as agent:
        agent.recognize(image("coffee"))
    return time.perf_counter() - start


def measure(folder):
    frame = np.asarray(image("coffee").resize((640, 480)))
    start = time.perf_counter()
    with Agent(folder) as agent:
        agent.recognize(frame)
        opening = time.perf_counter() - start
        recognition = statistics.median(seconds(lambda: agent.recognize(frame)) for _ in range(50))
        # The whole of teach and recognize, less the encoding in each.
        encoding = statistics.median(seconds(lambda: Senses().look(frame)) for _ in range(50))
        lessons = [
            seconds(lambda n=n: (agent.teach(f"new {n}", frame), agent.recognize(frame)))
            for n in range(LESSONS)
        ]
        undoing = seconds(lambda: (agent.undo(), agent.recognize(frame)))
    status = Path("/proc/self/status").read_text().split("VmHWM:")[1]
    return opening, recognition, max(lessons) - 2 * encoding, undoing, int(status.split()[0]) / 1024


def in_new_process(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=SIZES, action="append")
    print(
        "| Memory | Open and first answer | Recognise | Slowest lesson | Undo | Peak memory | Rebuild |\n"
        + "|---" * 7
        + "|"
    )
    for name in parser.parse_args().only or SIZES:
        with tempfile.TemporaryDirectory() as folder:
            rebuilding = in_new_process(build, folder, *SIZES[name])
            opening, recognition, lesson, undoing, megabytes = in_new_process(measure, folder)
        print(
            f"| {name} | {opening:.2f} s | {recognition * 1000:.1f} ms | {lesson * 1000:.0f} ms | {undoing:.2f} s"
            f" | {megabytes:.0f} MB | {rebuilding:.1f} s |",
            flush=True,
        )


if __name__ == "__main__":
    main()
