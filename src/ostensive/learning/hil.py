"""Hybrid incremental learning (Jiang et al., IJCAI 2017, section 2.1)."""

from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from ostensive.vectors import Vectors, View, weigh

_ROWS_PER_STEP = 256
_TRANSFER_ITERATIONS = 60


class HybridIncremental:
    """A one-against-all least-squares SVM that takes new classes and new samples alike.

    Each step minimises ½‖W - P‖² + ½ Σ cᵢ‖eᵢ‖² over the new samples (cᵢ = `cost`) and the old support vectors
    (cᵢ = `cost` · `old_weight`). P holds the old planes W₀ and, for a new class, W₀β, with β chosen for the least
    leave-one-out hinge loss. Every sample of such a machine is a support vector, so only `budget` a class are kept.
    """

    def __init__(
        self, views: Sequence[View], cost: float = 10.0, old_weight: float = 1.0, budget: int = 20
    ) -> None:
        self._views, self._cost, self._old_weight, self._budget = views, cost, old_weight, budget
        width = sum(view.width for view in views)
        self._labels: list[str] = []
        self._planes = np.zeros((width, 0))
        self._biases = np.zeros(0)
        self._support = np.zeros((0, width))
        self._support_classes = np.zeros(0, dtype=int)

    @property
    def labels(self) -> Sequence[str]:
        return list(self._labels)

    def learn(
        self, vectors: Vectors, labels: Sequence[str], episodes: Sequence[Hashable] | None = None
    ) -> None:
        # A step is cubic in its rows, so a long experience is taken in parts.
        for start in range(0, len(labels), _ROWS_PER_STEP):
            part = slice(start, start + _ROWS_PER_STEP)
            self._step(weigh(vectors[part], self._views), labels[part])

    def scores(self, vectors: Vectors) -> np.ndarray:
        return weigh(vectors, self._views) @ self._planes + self._biases

    def state(self) -> dict[str, np.ndarray]:
        return {
            "labels": np.array(self._labels, dtype=str),
            "planes": self._planes,
            "biases": self._biases,
            "support": self._support,
            "support_classes": self._support_classes,
        }

    def restore(self, state: Mapping[str, np.ndarray]) -> None:
        self._labels = state["labels"].tolist()
        self._planes, self._biases = state["planes"], state["biases"]
        self._support, self._support_classes = state["support"], state["support_classes"]

    def _step(self, vectors: Vectors, labels: Sequence[str]) -> None:
        known = len(self._labels)
        columns = {label: column for column, label in enumerate(dict.fromkeys([*self._labels, *labels]))}
        samples = np.vstack([self._support, vectors])
        classes = np.concatenate([self._support_classes, [columns[label] for label in labels]])
        targets = np.where(classes[:, None] == np.arange(len(columns)), 1.0, -1.0)

        # Classes count equally, or the newest or longest lesson would swamp the others.
        counts = np.bincount(classes)
        costs = self._cost * counts.mean() / counts[classes]
        costs[: len(self._support)] *= self._old_weight
        ones = np.ones((len(samples), 1))
        inverse = np.linalg.inv(np.block([[samples @ samples.T + np.diag(1 / costs), ones], [ones.T, 0]]))[
            :, :-1
        ]

        old_scores = samples @ self._planes
        mixes = [_transfer(inverse[:-1], old_scores, column) for column in targets[:, known:].T]
        prior = np.column_stack([self._planes, *(self._planes @ mix for mix in mixes)])
        solution = inverse @ (targets - samples @ prior)

        self._labels = list(columns)
        self._planes, self._biases = prior + samples.T @ solution[:-1], solution[-1]
        members = (np.flatnonzero(classes == column) for column in columns.values())
        kept = np.concatenate([rows[_spread(samples[rows], self._budget)] for rows in members])
        self._support, self._support_classes = samples[kept], classes[kept]


def _transfer(inverse: np.ndarray, old_scores: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """β ≥ 0 with ‖β‖ ≤ 1, by projected subgradient descent. Leave-one-out predictions are affine in it."""
    mix = np.zeros(old_scores.shape[1])
    if not mix.size:
        return mix
    pivots = np.diag(inverse)
    margins = targets * (targets - inverse @ targets / pivots)
    slopes = (targets / pivots)[:, None] * (inverse @ old_scores)
    weights = 1 / np.where(targets > 0, (targets > 0).sum(), (targets < 0).sum())
    best, least = mix, np.inf
    for iteration in range(1, _TRANSFER_ITERATIONS + 1):
        shortfalls = np.maximum(0, 1 - margins - slopes @ mix)
        if weights @ shortfalls < least:
            best, least = mix, weights @ shortfalls
        mix = np.maximum(0, mix + (weights * (shortfalls > 0)) @ slopes / np.sqrt(iteration))
        mix /= max(1.0, float(np.linalg.norm(mix)))
    return best


def _spread(samples: np.ndarray, count: int) -> np.ndarray:
    """Rows that cover a class: the most central one, then each time the one least like those taken."""
    if len(samples) <= count:
        return np.arange(len(samples))
    likeness = samples @ samples.T
    taken = [int(likeness.sum(axis=1).argmax())]
    while len(taken) < count:
        nearest = likeness[taken].max(axis=0)
        nearest[taken] = np.inf
        taken.append(int(nearest.argmin()))
    return np.sort(taken)
