"""A bounded, class-balanced sample of the rows that a learner has seen."""

import hashlib
from collections.abc import Hashable, Mapping
from dataclasses import dataclass

import numpy as np

from ostensive.vectors import Vectors

CAPACITY = 2048
MOST_LABELS = 512
ROWS_A_LOOK = 12
ROWS_A_LOOK_WHEN_FULL = 3
FREE = -1


@dataclass(frozen=True)
class Rows:
    """Vectors, each with the number of its label and of its episode. Older episodes have lower numbers."""

    vectors: Vectors
    labels: np.ndarray
    episodes: np.ndarray
    families: np.ndarray
    """Parts of a label that look nothing like each other have different numbers here, once they are found."""

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, which: np.ndarray) -> "Rows":
        return Rows(self.vectors[which], self.labels[which], self.episodes[which], self.families[which])

    @property
    def weights(self) -> np.ndarray:
        """Each row's share of its episode."""
        return shares(self.episodes)

    def means(self, by: np.ndarray) -> tuple[Vectors, np.ndarray]:
        """The mean for each value of `by`, with episodes weighing alike, and the index of each row's mean."""
        values, index = np.unique(by, return_inverse=True)
        members = np.zeros((len(values), len(self)), np.float32)
        members[index, np.arange(len(self))] = self.weights
        return members / members.sum(axis=1, keepdims=True) @ self.vectors, index


def shares(groups: np.ndarray) -> np.ndarray:
    """For each item, one over the size of its group."""
    _, index, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    return (1 / sizes[index]).astype(np.float32)


def spread(count: int, most: int) -> np.ndarray:
    """At most `most` evenly spaced indices below `count`."""
    taken = min(count, most)
    return (2 * np.arange(taken) + 1) * count // (2 * taken)


class Sample:
    """Keeps every look until it is full. Then the longest episode of the largest label gives up a row.

    Past `MOST_LABELS`, the label that was taught longest ago leaves whole, so that those which stay have
    enough episodes to hold some out.
    """

    def __init__(self, width: int) -> None:
        self._vectors = np.zeros((CAPACITY, width), np.float32)
        self._labels = np.full(CAPACITY, FREE)
        self._episodes = np.zeros(CAPACITY, np.int64)
        self._names = np.zeros(CAPACITY, np.int64)
        self._sizes: dict[int, int] = {}  # Rows of each label; the label taught last comes last.
        self._end = 0
        self._looks = 0

    def __contains__(self, label: int) -> bool:
        return label in self._sizes

    @property
    def slots(self) -> Rows:
        """A live view of the slots that were ever used. The label of an empty one is `FREE`."""
        labels = self._labels[: self._end]
        return Rows(self._vectors[: self._end], labels, self._episodes[: self._end], families=labels)

    def rows(self) -> Rows:
        """A copy of what is held."""
        return self.slots[self.slots.labels != FREE]

    def add(self, vectors: Vectors, label: int, episode: Hashable | None) -> np.ndarray:
        """Take in one look, and say which slots changed. A look without an episode is its own."""
        self._looks += 1
        self._sizes[label] = self._sizes.pop(label, 0)
        if len(self._sizes) > MOST_LABELS:
            oldest = next(iter(self._sizes))
            self._labels[self._labels == oldest] = FREE
            del self._sizes[oldest]

        name = _digest(episode)
        pieces = np.flatnonzero((self._names == name) & (self._labels == label)) if name else np.zeros(0, int)
        number = self._episodes[pieces[0]] if len(pieces) else self._looks
        room = int(np.count_nonzero(self._labels == FREE))
        vectors = vectors[spread(len(vectors), min(ROWS_A_LOOK, max(room, ROWS_A_LOOK_WHEN_FULL)))]
        for _ in range(len(vectors) - room):
            self._make_room()

        slots = np.flatnonzero(self._labels == FREE)[: len(vectors)]
        self._vectors[slots], self._labels[slots] = vectors, label
        self._episodes[slots], self._names[slots] = number, name
        self._sizes[label] += len(slots)
        self._end = max(self._end, int(slots[-1]) + 1)
        return slots

    def _make_room(self) -> None:
        label = max(self._sizes, key=self._sizes.__getitem__)
        slots = np.flatnonzero(self._labels == label)
        episodes = self._episodes[slots]
        ordered = np.sort(episodes)
        lengths = ordered.searchsorted(episodes, "right") - ordered.searchsorted(episodes, "left")
        longest = slots[lengths == lengths.max()]
        # Stepping by a large prime scatters the choice without a random generator to save.
        self._labels[longest[self._looks * 7919 % len(longest)]] = FREE
        self._sizes[label] -= 1

    def state(self) -> dict[str, np.ndarray]:
        return {
            "vectors": self.slots.vectors.copy(),
            "numbers": np.stack([self._labels, self._episodes, self._names])[:, : self._end],
            "sizes": np.array(list(self._sizes.items()), np.int64),
            "looks": np.array(self._looks),
        }

    def restore(self, state: Mapping[str, np.ndarray]) -> None:
        end = self._end = len(state["vectors"])
        self._vectors[:end] = state["vectors"]
        self._labels[:end], self._episodes[:end], self._names[:end] = state["numbers"]
        self._sizes = dict(state["sizes"].tolist())
        self._looks = int(state["looks"])


def _digest(episode: Hashable | None) -> int:
    """A number for an episode's id that is the same in every process, and 0 for none."""
    if episode is None:
        return 0
    return int.from_bytes(hashlib.blake2b(ascii(str(episode)).encode(), digest_size=7).digest()) + 1
