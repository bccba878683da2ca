"""A labelled data set with a train and a test split. An item is a picture or a clip."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from ostensive.errors import InputError
from ostensive.lab.files import digest
from ostensive.media.frames import Box
from ostensive.media.index import read_index


@dataclass(frozen=True)
class Item:
    path: Path
    label: str
    group: str
    """One track, source video or photo. The items of a group are listed in time order."""
    split: str
    """Either train or test. Items of any other split take no part."""
    box: Box | None = None
    macro: str | None = None
    """The macro-experience, in data sets that were recorded in such sessions."""


@dataclass(frozen=True)
class Dataset:
    """Items are addressed by row number, so that an array of features can lie beside them."""

    name: str
    items: Sequence[Item]

    def __post_init__(self) -> None:
        for split, rows in ("train", self.train), ("test", self.test):
            if not len(rows):
                raise InputError(f"{self.name} has nothing in its {split} split")

    @cached_property
    def train(self) -> np.ndarray:
        return np.flatnonzero([item.split == "train" for item in self.items])

    @cached_property
    def test(self) -> np.ndarray:
        return np.flatnonzero([item.split == "test" for item in self.items])

    @cached_property
    def labels(self) -> np.ndarray:
        """Each row's label."""
        return np.array([item.label for item in self.items])

    @cached_property
    def classes(self) -> list[str]:
        return sorted(set(self.labels[np.concatenate([self.train, self.test])].tolist()))

    @cached_property
    def episodes(self) -> np.ndarray:
        """A number for each row, equal for the rows that show one label in one group."""
        numbers: dict[tuple[str, str], int] = {}
        return np.array([numbers.setdefault((item.group, item.label), len(numbers)) for item in self.items])

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the labels, groups and splits. The features' fingerprint covers the files."""
        return digest([(item.label, item.group, item.split, item.macro) for item in self.items])

    def groups(self, rows: np.ndarray) -> list[np.ndarray]:
        """These rows by group, in order of first appearance."""
        members = defaultdict(list)
        for row in rows.tolist():
            members[self.items[row].group].append(row)
        return [np.array(group) for group in members.values()]

    def of_class(self, label: str, rows: np.ndarray) -> np.ndarray:
        return rows[self.labels[rows] == label]

    def validation(self, seed: int = 0) -> "Dataset":
        """The set to choose settings on: a third of each class's training groups become the test split.

        The real test split takes no part. Row numbers stay the same.
        """
        random = np.random.default_rng(seed)
        by_label = defaultdict(list)
        for group in self.groups(self.train):
            by_label[self.labels[group[0]]].append(group)
        splits = dict.fromkeys(self.train.tolist(), "train")
        for groups in by_label.values():
            for chosen in random.permutation(len(groups))[: round(len(groups) / 3)]:
                splits |= dict.fromkeys(groups[chosen].tolist(), "test")
        items = [replace(item, split=splits.get(row, "unused")) for row, item in enumerate(self.items)]
        return Dataset(f"{self.name} (validation)", items)


def read_indexed(path: str | Path) -> Dataset:
    """Read an index with the columns path, label, group and split, or the folder that holds `index.csv`."""
    path = Path(path)
    index = path / "index.csv" if path.is_dir() else path
    items = []
    first_of_group: dict[str, tuple[str, int]] = {}
    for row in read_index(index, required=("path", "label", "group", "split")):
        where, split = f"{index}, line {row.line}", row.split
        if split not in ("train", "test"):
            raise InputError(f"{where}: the split is {row.split!r}, not train or test")
        first_split, first_line = first_of_group.setdefault(row.group, (split, row.line))
        if first_split != split:
            raise InputError(
                f"{where}: the group {row.group!r} is also in {first_split}, in line {first_line}"
            )
        items.append(Item(row.path.absolute(), row.label, row.group, split, row.box))
    return Dataset(index.resolve().parent.name if index.name == "index.csv" else index.stem, items)
