"""Our learners beside Avalanche's StreamingLDA, on the same vectors.

python benchmarks/peer_learner.py              the time to learn one vector and then predict
python benchmarks/peer_learner.py DATA ...     also Deep SLDA's AMCA on each data set, theirs and ours
"""

import argparse
import time
from functools import partial

import numpy as np
from peer import BACKBONE, AvalancheLDA

from ostensive.lab.datasets import read_indexed
from ostensive.lab.encoders import EncoderRecipe
from ostensive.lab.natural_streams import run_stream
from ostensive.lab.streams import make_stream
from ostensive.learning.registry import make_learner
from ostensive.vectors import View, unit


def update_milliseconds(classes=100, width=512, taught=2000, rounds=200):
    """The mean time to learn one generated vector and then score another, for each learner.

    The mean rather than the median, so that a learner's occasional refits count.
    """
    random = np.random.default_rng(0)
    targets = np.arange(taught + rounds + 1) % classes
    vectors = unit(random.normal(size=(classes, width))[targets] + random.normal(size=(len(targets), width)))
    labels = list(map(str, targets))
    learners = {name: make_learner(name, [View("network", width)]) for name in ("default", "slda")}
    learners["avalanche"] = AvalancheLDA(width, classes)

    milliseconds = {}
    for name, learner in learners.items():
        learner.learn(vectors[:taught], labels[:taught])
        learner.scores(vectors[:1])
        start = time.perf_counter()
        for row in range(taught, taught + rounds):
            learner.learn(vectors[row : row + 1], labels[row : row + 1])
            learner.scores(vectors[row + 1 : row + 2])
        milliseconds[name] = 1000 * (time.perf_counter() - start) / rounds
    return milliseconds


def slda_amca(folder, seeds=3):
    """AMCA on the plain stream of each Deep SLDA, on the same ResNet-18 features with the same shrinkage."""
    dataset = read_indexed(folder)
    features = EncoderRecipe(BACKBONE).encode(dataset)
    makers = {
        "slda": partial(make_learner, "slda", features.views),
        "slda,exact=false": partial(make_learner, "slda", features.views, exact=False),
        "avalanche": partial(AvalancheLDA, features.views[0].width, len(dataset.classes)),
    }
    streams = [make_stream(dataset, "plain", seed) for seed in range(seeds)]
    return {
        name: np.mean([run_stream(make(), dataset, features.vectors, stream)["amca"] for stream in streams])
        for name, make in makers.items()
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", nargs="*", help="folders with an index.csv")
    folders = parser.parse_args().data
    times = update_milliseconds()
    for learner, taken in times.items():
        print(f"{learner:10} {taken:7.2f} ms  {times['avalanche'] / taken:5.1f}x")
    for folder in folders:
        for learner, amca in slda_amca(folder).items():
            print(f"{folder}  {learner:17} AMCA {amca:.2f}")
