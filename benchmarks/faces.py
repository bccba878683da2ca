"""Face recognition through the agent: enrol the training photos, then name the test photos and the strangers.

python benchmarks/faces.py FACES    (a folder with an index.csv; a stranger's label is empty)
"""

import csv
import sys
import tempfile
from collections import Counter
from pathlib import Path

from ostensive import Agent
from ostensive.errors import InputError


def main(folder):
    with (folder / "index.csv").open() as index:
        rows = list(csv.DictReader(index))
    known, strangers, refused = Counter(), Counter(), 0
    with tempfile.TemporaryDirectory() as memory, Agent(memory) as agent:
        for row in sorted(rows, key=lambda row: row["split"] != "train"):
            tally = known if row["label"] else strangers
            try:
                if row["split"] == "train":
                    agent.teach(row["label"], folder / row["path"], kind="face")
                else:
                    label = agent.recognize(folder / row["path"], kind="face").label
                    tally[
                        "unknown" if label is None else "right" if label == row["label"] else "misnamed"
                    ] += 1
            except InputError:
                refused += row["split"] == "train"
                tally["no single face"] += row["split"] == "test"
        print(f"{len(agent.labels())} people enrolled; {refused} enrolment photos showed no single face")
    for name, tally in ("enrolled people", known), ("strangers", strangers):
        print(
            f"{name}:",
            ", ".join(f"{outcome} {count} ({count / tally.total():.1%})" for outcome, count in tally.items()),
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
