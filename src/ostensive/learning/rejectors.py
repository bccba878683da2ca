"""Rejectors to compare with the default: softmax threshold, nearest neighbour, Mahalanobis, and ODN's triplets."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ostensive.learning.odn import softmax
from ostensive.learning.protocols import Learner
from ostensive.vectors import Vectors, View, weigh

FOLDS = 3
ROWS_AN_EPISODE = 4
# With fewer held-out episodes than this, a quantile says less than the prior does.
FEWEST_HELD_OUT = 4

Measure = Callable[[Vectors, np.ndarray], np.ndarray]
"""From vectors and their scores to novelty."""


class _Episode(NamedTuple):
    rows: Vectors
    label: str
    fold: int
    experience: int


class _CrossFitted:
    """Sets its threshold on episodes that the measure was not fitted to, since taught frames always look familiar."""

    PRIOR_THRESHOLD: float

    def __init__(self, learner: Learner, views: Sequence[View]) -> None:
        self.learner, self.views = learner, views
        self._episodes: list[_Episode] = []
        self._counts: Counter[str] = Counter()
        self._folds: dict[tuple[Hashable, str], int] = {}
        self._experiences = 0
        self._measure: Measure | None = None
        self._held_out: np.ndarray | None = None

    def learn(
        self, vectors: Vectors, labels: Sequence[str], episodes: Sequence[Hashable] | None = None
    ) -> None:
        keys = [object() for _ in labels] if episodes is None else episodes
        members: dict[tuple[Hashable, str], list[int]] = {}
        for row, key in enumerate(zip(keys, labels, strict=True)):
            members.setdefault(key, []).append(row)
        for key, rows in members.items():
            label = key[1]
            if key not in self._folds:
                self._folds[key] = self._counts[label] % FOLDS
                self._counts[label] += 1
            kept = vectors[rows[:: -(-len(rows) // ROWS_AN_EPISODE)]]
            self._episodes.append(_Episode(kept, label, self._folds[key], self._experiences))
        self._experiences += 1
        self._measure = self._held_out = None

    def novelty(self, vectors: Vectors, scores: np.ndarray) -> np.ndarray:
        if self._measure is None:
            self._measure = self._fit(self._episodes, self.learner)
        return self._measure(vectors, scores)

    def threshold(self, recall: float) -> float:
        if self._held_out is None:
            self._held_out = np.array([value for fold in range(FOLDS) for value in self._fold_novelty(fold)])
        if len(self._held_out) < FEWEST_HELD_OUT:
            return self.PRIOR_THRESHOLD
        return float(np.quantile(self._held_out, recall, method="weibull"))

    def _fold_novelty(self, fold: int) -> list[float]:
        rest = [episode for episode in self._episodes if episode.fold != fold]
        known = {episode.label for episode in rest}
        held_out = [episode for episode in self._episodes if episode.fold == fold and episode.label in known]
        if not held_out:
            return []
        rows, _ = _stacked(held_out)
        novelty = self._novelty_without(fold, rest, rows)
        ends = np.cumsum([len(episode.rows) for episode in held_out])
        return [float(part.mean()) for part in np.split(novelty, ends[:-1])]

    def _novelty_without(self, fold: int, rest: Sequence[_Episode], rows: Vectors) -> np.ndarray:
        return self._fit(rest, self.learner)(rows, np.empty(0))

    def _fit(self, episodes: Sequence[_Episode], learner: Learner) -> Measure:
        raise NotImplementedError


class _OnScores(_CrossFitted):
    """Reads the learner's scores, so each fold needs an understudy: a learner that never saw that fold."""

    def __init__(
        self, learner: Learner, views: Sequence[View], make_learner: Callable[[], Learner] | None = None
    ) -> None:
        """`make_learner` gives a blank learner with the same settings, if those are not the defaults."""
        super().__init__(learner, views)
        blank: Callable[..., Learner] = type(learner)
        self._make_learner = make_learner or (lambda: blank(views))
        self._understudies: dict[int, tuple[Learner, int]] = {}

    def _novelty_without(self, fold: int, rest: Sequence[_Episode], rows: Vectors) -> np.ndarray:
        understudy, taken = self._understudies.get(fold) or (self._make_learner(), 0)
        for _, group in groupby(enumerate(rest[taken:], taken), key=lambda pair: pair[1].experience):
            numbers, episodes = zip(*group, strict=True)
            understudy.learn(
                *_stacked(episodes), np.repeat(numbers, [len(one.rows) for one in episodes]).tolist()
            )
        self._understudies[fold] = understudy, len(rest)
        return self._fit(rest, understudy)(rows, understudy.scores(rows))


class SoftmaxThreshold(_OnScores):
    """1 - the largest class probability (Hendrycks and Gimpel, 2017). With one label it rejects nothing."""

    PRIOR_THRESHOLD = 0.5

    def _fit(self, episodes: Sequence[_Episode], learner: Learner) -> Measure:
        return lambda vectors, scores: 1 - softmax(scores.astype(np.float64)).max(axis=1)


class TripletThresholds(_OnScores):
    """ODN's accept, reject and distance thresholds for each class (equations 1 to 3).

    With F and S the two highest activations, the paper accepts when F > eta, or when F >= mu and
    F - S > delta. The novelty 1 - max(F / eta, min(F / mu, (F - S) / delta)) is below zero just then.
    Activations are measured from their mean over classes, because equation 2 needs them positive.
    """

    PRIOR_THRESHOLD = 0.0
    """The paper's own rule."""

    def __init__(
        self,
        learner: Learner,
        views: Sequence[View],
        epsilon: float = 0.5,
        rho: float = 0.5,
        make_learner: Callable[[], Learner] | None = None,
    ) -> None:
        super().__init__(learner, views, make_learner)
        self.epsilon, self.rho = epsilon, rho

    def _fit(self, episodes: Sequence[_Episode], learner: Learner) -> Measure:
        rows, labels = _stacked(episodes)
        winners, first, lead = _top_two(learner.scores(rows))
        right = np.asarray(learner.labels)[winners] == np.asarray(labels)
        # A class without one rightly classified sample borrows the mean of all.
        members = [right & (winners == column) for column in range(len(learner.labels))]
        members = [member if member.any() else np.ones_like(member) for member in members]
        eta = np.maximum([first[member].mean() for member in members], 1e-9)
        mu = self.epsilon * eta
        delta = self.rho * np.maximum([lead[member].mean() for member in members], 1e-9)

        def measure(vectors: Vectors, scores: np.ndarray) -> np.ndarray:
            winners, first, lead = _top_two(scores)
            return 1 - np.maximum(
                first / eta[winners], np.minimum(first / mu[winners], lead / delta[winners])
            )

        return measure


class NearestNeighbour(_CrossFitted):
    """The cosine distance to the nearest taught sighting (Sun et al., 2022)."""

    PRIOR_THRESHOLD = 0.4

    def _fit(self, episodes: Sequence[_Episode], learner: Learner) -> Measure:
        taught = weigh(_stacked(episodes)[0], self.views)
        return lambda vectors, scores: 1 - (weigh(vectors, self.views) @ taught.T).max(axis=1)


class Mahalanobis(_CrossFitted):
    """The squared distance to the nearest class mean under one shared covariance (Lee et al., 2018), per column."""

    PRIOR_THRESHOLD = 2.0
    SHRINKAGE = 0.3
    # The within-class variance of unit vectors whose cosine is 0.6. It counts as one episode.
    PRIOR_VARIANCE = 0.4

    def _fit(self, episodes: Sequence[_Episode], learner: Learner) -> Measure:
        looks = np.stack([weigh(episode.rows, self.views).mean(axis=0) for episode in episodes])
        names, columns = np.unique([episode.label for episode in episodes], return_inverse=True)
        means = np.stack([looks[columns == column].mean(axis=0) for column in range(len(names))])
        freedom, width = len(looks) - len(names) + 1, looks.shape[1]
        _, lengths, axes = np.linalg.svd(looks - means[columns], full_matrices=False)
        variances = lengths**2 / freedom
        floor = (self.SHRINKAGE * variances.sum() + self.PRIOR_VARIANCE / freedom) / width
        # Outside the span of the episodes the covariance is just its floor, so no wide matrix is inverted.
        damping = 1 - np.sqrt(floor / (floor + variances))

        def whiten(rows: np.ndarray) -> np.ndarray:
            return (rows - (rows @ axes.T * damping) @ axes) / np.sqrt(floor * width)

        centres = whiten(means)

        def measure(vectors: Vectors, scores: np.ndarray) -> np.ndarray:
            points = whiten(weigh(vectors, self.views))
            nearest = (np.square(centres).sum(axis=1) - 2 * points @ centres.T).min(axis=1)
            return np.square(points).sum(axis=1) + nearest

        return measure


def _stacked(episodes: Sequence[_Episode]) -> tuple[Vectors, list[str]]:
    labels = [episode.label for episode in episodes for _ in episode.rows]
    return np.concatenate([episode.rows for episode in episodes]), labels


def _top_two(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The winning column, its activation, and its lead over the second. A lone class competes with zero."""
    rivals = np.pad(scores, ((0, 0), (0, 1))) if scores.shape[1] == 1 else scores
    second, first = np.sort(rivals, axis=1)[:, -2:].T
    return scores.argmax(axis=1), first - rivals.mean(axis=1), first - second
