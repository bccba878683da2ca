"""Objects pasted into wide scenes with a person: taught in one scene, tested in others.

python benchmarks/held_object.py DATA [train]    (a folder with jhmdb and grocery; "train" keeps off the test splits)
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
from held_scenes import as_oval, holding, rooms

from ostensive.agent.senses import Senses
from ostensive.lab.datasets import read_indexed
from ostensive.lab.dtmal.scenes import overlap
from ostensive.learning.protocols import predict
from ostensive.learning.registry import make_learner
from ostensive.media.frames import Frame
from ostensive.media.pictures import read_picture

CLASSES, TAUGHT, TESTED = 13, 5, 10


def main(data, split="test"):
    senses, random = Senses(), np.random.default_rng(1)
    encoder = senses.encoder("object")
    finder = senses.finder
    grocery = read_indexed(data / "grocery")
    grocery = grocery if split == "test" else grocery.validation()
    peopled, _ = rooms(data / "jhmdb", split, senses.faces)
    labels = random.choice(grocery.classes, CLASSES, replace=False)
    learners = {way: make_learner("default", encoder.views) for way in ("whole frame", "found", "true box")}
    tally = Counter()

    def show(row, room):
        photo = read_picture(grocery.items[row].path)
        scene, truth = holding(*room, *(as_oval(photo) if random.random() < 0.5 else (photo, None)), random)
        frames = [Frame.of(scene)]
        held = finder.find(frames, is_shown=True)
        tally["boxes on target"] += bool(held.box and overlap(held.box, truth) > 0.5)
        tally["left whole"] += held.box is None
        crops = encoder.crops(frames), held.crops, encoder.crops(frames, truth)
        return dict(zip(learners, map(encoder.encode, crops), strict=True))

    for number, label in enumerate(labels):
        for row in random.choice(grocery.of_class(label, grocery.train), TAUGHT, replace=False):
            for way, vectors in show(row, peopled[number]).items():
                learners[way].learn(vectors, [label])
    for number, label in enumerate(labels):
        others = peopled[:number] + peopled[number + 1 :]
        for row in random.choice(grocery.of_class(label, grocery.test), TESTED):
            for way, vectors in show(row, others[random.integers(len(others))]).items():
                tally[way] += predict(learners[way], vectors) != [label]
    for way in learners:
        print(f"errors, {way}: {tally[way] / (CLASSES * TESTED):.1%}")
    for outcome in ("boxes on target", "left whole"):
        print(f"{outcome}: {tally[outcome] / (CLASSES * (TAUGHT + TESTED)):.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
