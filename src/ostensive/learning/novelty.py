"""The default rejector. It calibrates itself on held-out episodes and needs no negative examples."""

from collections.abc import Hashable, Sequence
from statistics import NormalDist

import numpy as np

from ostensive.learning.discriminant import Discriminant
from ostensive.learning.fitting import RIVALS, Fit, prior_cosine, prominence
from ostensive.vectors import Vectors

# The prior's share falls by a factor of e with each so many held-out episodes.
PRIOR_EPISODES = 10
# Under the prior, one minus the plain cosine is log-normal with this spread.
PRIOR_SPREAD = 0.25
PRIOR_RECALL = 0.9


class WhitenedCosine:
    """novelty = 1 - (e * prominence + (1 - e) * plain cosine), where e grows with the held-out episodes.

    Prominence, the best whitened cosine less part of its rivals', tells look-alikes apart, but its scale
    must be learned. The plain cosine only rejects unrelated things, but its scale is known beforehand.
    """

    def __init__(self, learner: Discriminant) -> None:
        self._learner = learner

    def learn(
        self, vectors: Vectors, labels: Sequence[str], episodes: Sequence[Hashable] | None = None
    ) -> None:
        """The learner keeps all that is needed."""

    def novelty(self, vectors: Vectors, scores: np.ndarray) -> np.ndarray:
        if not scores.size:
            return np.full(len(vectors), 2.0)
        fit = self._learner.fit
        # Rivals crowd closer as labels multiply, so take the same share of them as the calibration did.
        rivals = RIVALS * max(1, scores.shape[1] // max(fit.labels, 8 * RIVALS))
        plain = self._learner.resemblance(vectors, scores.argmax(axis=1))
        return _blend(fit, prominence(scores, rivals), plain)

    def threshold(self, recall: float) -> float:
        normal = NormalDist(sigma=PRIOR_SPREAD)
        stretch = normal.inv_cdf(min(max(recall, 1e-3), 1 - 1e-3)) - normal.inv_cdf(PRIOR_RECALL)
        plain = 1 - (1 - prior_cosine(self._learner.views)) * np.exp(stretch)
        if not self._learner.labels or not len((fit := self._learner.fit).weights):
            return float(1 - plain)
        # A new sighting is as likely to fall below all held-out episodes as between any two of them.
        below = (np.cumsum(fit.weights) - fit.weights / 2 + 0.5) / (fit.weights.sum() + 1)
        return float(_blend(fit, np.interp(1 - recall, below, fit.prominences), plain))


def _blend(fit: Fit, standing_out: np.ndarray, plain: np.ndarray) -> np.ndarray:
    evidence = 1 - np.exp(-fit.weights.sum() / PRIOR_EPISODES)
    return 1 - evidence * standing_out - (1 - evidence) * plain
