"""Deep SLDA (Hayes and Kanan, 2020): streaming linear discriminant analysis on frozen features."""

from collections.abc import Hashable, Mapping, Sequence

import numpy as np
from scipy.linalg import blas, cholesky, solve_triangular

from ostensive.errors import InputError
from ostensive.learning.nearest_mean import NearestMean
from ostensive.vectors import Vectors, View, weigh


class StreamingLDA(NearestMean):
    """Running class means m and one shared covariance S, with no class prior.

    With P the inverse of (1 - shrinkage) S + shrinkage I, a vector x scores m'Px - m'Pm / 2.
    The covariance is exact, so the order of the stream does not matter. `exact=False` follows the authors'
    code, which weighs a deviation by the stream's count rather than its class's. That measures a class's
    first sample from a zero mean, and so inflates the covariance.
    """

    def __init__(self, views: Sequence[View], shrinkage: float = 1e-4, exact: bool = True) -> None:
        if not 0 < shrinkage <= 1:
            raise InputError(f"shrinkage must be above 0 and at most 1, not {shrinkage}")
        super().__init__(views)
        self.shrinkage, self.exact = shrinkage, exact
        width = self.means.shape[1]
        # Lower triangle only, in the order that BLAS updates in place.
        self._scatter = np.zeros((width, width), order="F")
        self._solved: tuple[np.ndarray, np.ndarray] | None = None

    def learn(
        self, vectors: Vectors, labels: Sequence[str], episodes: Sequence[Hashable] | None = None
    ) -> None:
        if len(labels):
            stream_counts = self.counts.sum() + np.arange(len(labels))
            deviations, class_counts = self._update_means(vectors, labels)
            counts = class_counts if self.exact else stream_counts
            deviations *= np.sqrt(counts / (counts + 1))[:, None]
            self._scatter = blas.dsyrk(1.0, deviations.T, 1.0, self._scatter, lower=True, overwrite_c=True)
            self._solved = None

    def scores(self, vectors: Vectors) -> np.ndarray:
        factor, means = self._solve()
        rows = weigh(vectors, self.views)
        # The second triangular solve goes to whichever side is smaller.
        if len(rows) < len(self.means):
            products = _whiten(factor, rows).T @ means
        else:
            products = rows @ solve_triangular(factor, means, lower=True, trans="T", check_finite=False)
        return products - 0.5 * np.einsum("ij,ij->j", means, means)

    def state(self) -> dict[str, np.ndarray]:
        return super().state() | {"scatter": self._scatter.copy()}

    def restore(self, state: Mapping[str, np.ndarray]) -> None:
        super().restore(state)
        self._scatter = np.array(state["scatter"], order="F")
        self._solved = None

    def _solve(self) -> tuple[np.ndarray, np.ndarray]:
        """The covariance's Cholesky factor, and the class means whitened by it, a column each."""
        if self._solved is None:
            covariance = self._scatter * ((1 - self.shrinkage) / max(self.counts.sum(), 1))
            covariance[np.diag_indices_from(covariance)] += self.shrinkage
            factor = cholesky(covariance, lower=True, overwrite_a=True, check_finite=False)
            self._solved = factor, _whiten(factor, self.means)
        return self._solved


def _whiten(factor: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return solve_triangular(factor, rows.T, lower=True, check_finite=False)
