"""Nearest class mean: the simplest learner that cannot forget."""

from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from ostensive.learning.labels import LabelColumns
from ostensive.vectors import Vectors, View, weigh


class NearestMean:
    """Keeps a running mean for each label, and scores by squared distance to it."""

    def __init__(self, views: Sequence[View]) -> None:
        self.views = views
        self.means = np.zeros((0, sum(view.width for view in views)))
        self.counts = np.zeros(0)
        self._columns = LabelColumns()

    @property
    def labels(self) -> Sequence[str]:
        return self._columns.labels

    def learn(
        self, vectors: Vectors, labels: Sequence[str], episodes: Sequence[Hashable] | None = None
    ) -> None:
        self._update_means(vectors, labels)

    def scores(self, vectors: Vectors) -> np.ndarray:
        return weigh(vectors, self.views) @ self.means.T - 0.5 * np.square(self.means).sum(axis=1)

    def state(self) -> dict[str, np.ndarray]:
        return {
            "labels": np.array(self.labels, dtype=str),
            "means": self.means.copy(),
            "counts": self.counts.copy(),
        }

    def restore(self, state: Mapping[str, np.ndarray]) -> None:
        self._columns = LabelColumns(state["labels"].tolist())
        self.means = np.array(state["means"])
        self.counts = np.array(state["counts"])

    def _update_means(self, vectors: Vectors, labels: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Returns each vector's deviation from its class's mean, and that class's count, as they were."""
        columns = self._columns.of(labels)
        if new := len(self._columns) - len(self.counts):
            self.means = np.pad(self.means, ((0, new), (0, 0)))
            self.counts = np.pad(self.counts, (0, new))
        deviations = weigh(vectors, self.views).astype(np.float64)
        counts_before = np.zeros(len(columns))
        for row, (deviation, column) in enumerate(zip(deviations, columns, strict=True)):
            deviation -= self.means[column]
            counts_before[row] = self.counts[column]
            self.counts[column] += 1
            self.means[column] += deviation / self.counts[column]
        return deviations, counts_before
