"""Replay memories: which samples of a stream to keep, and which to show again."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable

import numpy as np

from ostensive.vectors import unit


class Memory(ABC):
    """Holds at most `capacity` rows, each with its class number. Everything is kept until it is full."""

    def __init__(self, capacity: int, random: np.random.Generator) -> None:
        self.capacity = capacity
        self.rows: list[np.ndarray] = []
        self.targets: list[int] = []
        self.seen: Counter[int] = Counter()
        self._random = random

    def __len__(self) -> int:
        return len(self.rows)

    def offer(self, rows: np.ndarray, targets: np.ndarray) -> None:
        for row, target in zip(rows, targets.tolist(), strict=True):
            self._take(row, target)

    def sample(self, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Up to `count` different rows, and their classes. The memory must not be empty."""
        slots = self._random.choice(len(self), min(count, len(self)), replace=False, p=self._odds())
        return np.stack([self.rows[slot] for slot in slots]), np.array([self.targets[slot] for slot in slots])

    def _take(self, row: np.ndarray, target: int) -> int | None:
        """Returns the slot that the row went to, if it was kept."""
        self.seen[target] += 1
        slot = len(self) if len(self) < self.capacity else self._victim(target)
        if slot is not None:
            self.rows[slot : slot + 1] = [row.copy()]
            self.targets[slot : slot + 1] = [target]
        return slot

    def _odds(self) -> np.ndarray | None:
        """Each slot's chance to be replayed; None for equal chances."""
        return None

    @abstractmethod
    def _victim(self, target: int) -> int | None:
        """The slot of a full memory that a new sample overwrites, or None to drop the sample."""


class Reservoir(Memory):
    """Keeps the nth sample with probability capacity / n (Vitter, 1985): a uniform sample of the stream."""

    def shrink(self, capacity: int) -> None:
        """Drop random rows, which leaves a uniform sample of the smaller size."""
        self.capacity = capacity
        kept = self._random.permutation(len(self))[:capacity]
        self.rows = [self.rows[slot] for slot in kept]
        self.targets = [self.targets[slot] for slot in kept]

    def _victim(self, target: int) -> int | None:
        slot = int(self._random.integers(self.seen.total()))
        return slot if slot < self.capacity else None


class RandomMemory(Memory):
    """Keeps a sample with a fixed probability, in a random slot, so that old samples fade."""

    KEEP = 0.5

    def _victim(self, target: int) -> int | None:
        return int(self._random.integers(self.capacity)) if self._random.random() < self.KEEP else None


class ClassBalancedMemory(Memory):
    """Class-balancing reservoir sampling, CBRS (Chrysakis and Moens, 2020).

    A class is full once it has been the largest. Samples of other classes overwrite the largest; a full
    class is a reservoir of its own. Replay draws in inverse proportion to the stored class counts.
    """

    def __init__(self, capacity: int, random: np.random.Generator) -> None:
        super().__init__(capacity, random)
        self._full: set[int] = set()

    def _victim(self, target: int) -> int | None:
        stored = np.array(self.targets)
        counts = np.bincount(stored, minlength=target + 1)
        largest = np.flatnonzero(counts == counts.max())
        self._full.update(largest.tolist())
        if target not in self._full:
            return int(self._random.choice(np.flatnonzero(stored == self._random.choice(largest))))
        if self._random.random() < counts[target] / self.seen[target]:
            return int(self._random.choice(np.flatnonzero(stored == target)))
        return None

    def _odds(self) -> np.ndarray:
        stored = np.array(self.targets)
        odds = 1 / np.bincount(stored)[stored]
        return odds / odds.sum()


class GradientMemory(Memory):
    """Greedy gradient-based sample selection, GSS (Aljundi et al., 2019).

    A sample's score is the largest cosine between its gradient and those of a few random memory batches.
    A full memory takes only samples with a negative score, in place of one that is likely to be redundant.
    """

    BATCHES = 5
    BATCH_SIZE = 10

    def __init__(
        self,
        capacity: int,
        random: np.random.Generator,
        gradient: Callable[[np.ndarray, np.ndarray], np.ndarray],
    ) -> None:
        """`gradient(rows, targets)` is the flat gradient of the model's loss on those samples."""
        super().__init__(capacity, random)
        self._gradient = gradient
        self._scores = np.zeros(capacity)
        self._new_score = 0.0

    def offer(self, rows: np.ndarray, targets: np.ndarray) -> None:
        batches = [self.sample(self.BATCH_SIZE) for _ in range(self.BATCHES if self.rows else 0)]
        directions = [unit(self._gradient(*batch)) for batch in batches]
        for row, target in zip(rows, targets, strict=True):
            own = unit(self._gradient(row[None], target[None]))
            self._new_score = max((float(direction @ own) for direction in directions), default=0.0)
            if (slot := self._take(row, int(target))) is not None:
                self._scores[slot] = self._new_score

    def _victim(self, target: int) -> int | None:
        if self._new_score >= 0:
            return None
        # Cosines are shifted by one to serve as odds.
        odds = np.maximum(self._scores + 1, 1e-9)
        slot = int(self._random.choice(self.capacity, p=odds / odds.sum()))
        return slot if self._random.random() * (odds[slot] + self._new_score + 1) < odds[slot] else None


class TwoMemories:
    """SSLAD's memories (Graffieti et al., 2022), each with half of the capacity.

    The first is a reservoir for each class of the current macro-experience. At a boundary it moves into
    the second, which past macro-experiences share equally.
    """

    def __init__(self, capacity: int, random: np.random.Generator) -> None:
        self._half = max(capacity // 2, 1)
        self._random = random
        self._current: dict[int, Reservoir] = {}
        self._past: list[Reservoir] = []

    def __len__(self) -> int:
        return sum(map(len, self._parts()))

    def offer(self, rows: np.ndarray, targets: np.ndarray) -> None:
        for target in np.unique(targets).tolist():
            if target not in self._current:
                self._current[target] = Reservoir(self._half, self._random)
                self._share(list(self._current.values()))
            self._current[target].offer(rows[targets == target], targets[targets == target])

    def sample(self, count: int) -> tuple[np.ndarray, np.ndarray]:
        rows = [row for part in self._parts() for row in part.rows]
        targets = np.concatenate([part.targets for part in self._parts()])
        slots = self._random.choice(len(rows), min(count, len(rows)), replace=False)
        return np.stack([rows[slot] for slot in slots]), targets[slots]

    def end_macro_experience(self) -> None:
        if not self._current:
            return
        ended = Reservoir(self._half, self._random)
        for part in self._current.values():
            ended.offer(np.stack(part.rows), np.array(part.targets))
        self._current = {}
        self._past.append(ended)
        self._share(self._past)

    def _share(self, parts: list[Reservoir]) -> None:
        for part in parts:
            part.shrink(max(self._half // len(parts), 1))

    def _parts(self) -> list[Reservoir]:
        return [*self._past, *self._current.values()]


class Prototypes:
    """ExStream's buffer for one class: each prototype is the mean of the samples merged into it."""

    def __init__(self) -> None:
        self.rows = np.zeros((0, 0), dtype=np.float32)
        self.counts = np.zeros(0)

    def add(self, row: np.ndarray) -> None:
        self.rows = np.vstack([self.rows.reshape(-1, len(row)), row], dtype=np.float32)
        self.counts = np.append(self.counts, 1)

    def shrink(self, size: int) -> None:
        """Merge the closest two prototypes until at most `size` are left."""
        while len(self.rows) > size:
            products = self.rows @ self.rows.T
            distances = np.add.outer(products.diagonal(), products.diagonal()) - 2 * products
            np.fill_diagonal(distances, np.inf)
            kept, merged = pair = list(np.unravel_index(distances.argmin(), distances.shape))
            self.rows[kept] = np.average(self.rows[pair], axis=0, weights=self.counts[pair])
            self.counts[kept] += self.counts[merged]
            self.rows, self.counts = np.delete(self.rows, merged, axis=0), np.delete(self.counts, merged)
