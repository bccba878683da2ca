"""How often an `Agent` with its defaults accepts taught things and rejects untaught ones.

python benchmarks/unknowns.py DATA [DATA ...]    (each a folder with an index.csv)
"""

import argparse
import random
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from ostensive import Agent
from ostensive.media.index import read_index

GROUPS_TAUGHT = 5


def sample(rows, count, dice):
    return dice.sample(rows, min(count, len(rows)))


def half_taught(rows, seed, tests):
    """Shares of known pictures accepted, of those named rightly, and of untaught classes' pictures rejected."""
    dice, groups = random.Random(seed), defaultdict(lambda: defaultdict(list))
    for row in rows:
        if row.split == "train":
            groups[row.label][row.group].append(row.path)
    known = sample(sorted(groups), len(groups) // 2, dice)
    lessons = [
        (label, paths)
        for label in known
        for paths in sample(list(groups[label].values()), GROUPS_TAUGHT, dice)
    ]
    dice.shuffle(lessons)
    shown = sample([row for row in rows if row.split == "test"], tests, dice)
    with tempfile.TemporaryDirectory() as folder, Agent(folder) as agent:
        for label, paths in lessons:
            agent.teach(label, paths)
        said = [seen.label for seen in agent.recognize_all(row.path for row in shown)]
    accepted = [(label, row.label) for label, row in zip(said, shown, strict=True) if row.label in known]
    return (
        np.mean([label is not None for label, _ in accepted]),
        np.mean([label == truth for label, truth in accepted if label]),
        np.mean([label is None for label, row in zip(said, shown, strict=True) if row.label not in known]),
    )


def one_photo(rows, unrelated, seed, tests):
    """The share of another data set's pictures that is rejected after a single photo."""
    dice = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder, Agent(folder) as agent:
        agent.teach("thing", dice.choice([row for row in rows if row.split == "train"]).path)
        return np.mean(
            [
                seen.label is None
                for seen in agent.recognize_all(row.path for row in sample(unrelated, tests, dice))
            ]
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="+", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--tests", type=int, default=1000, help="test pictures drawn for each seed")
    arguments = parser.parse_args()
    sets = {folder.name: read_index(folder / "index.csv") for folder in arguments.data}
    for name, rows in sets.items():
        runs = 100 * np.array([half_taught(rows, seed, arguments.tests) for seed in range(arguments.seeds)])
        for title, column in zip(
            ("known accepted", "of those, right", "untaught rejected"), runs.T, strict=True
        ):
            print(f"{name}: {title} {column.mean():.1f}% (seeds: {column.round(1).tolist()})", flush=True)
        if unrelated := [row for other in sets if other != name for row in sets[other]]:
            rejected = np.mean([one_photo(rows, unrelated, seed, 100) for seed in range(10)])
            print(f"{name}: after one photo, {rejected:.1%} of unrelated pictures rejected", flush=True)


if __name__ == "__main__":
    main()
