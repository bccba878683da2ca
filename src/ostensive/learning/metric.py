"""A way to compare vectors that discounts how the looks of one label differ."""

from dataclasses import dataclass

import numpy as np

from ostensive.learning.sample import Rows
from ostensive.vectors import Vectors

# The scatter is trusted as if this many episodes had already shown no direction to matter more than another.
PRIOR_EPISODES = 400
# The origin moves part of the way to the mean of the labels: less when they are few, as it is then no
# neutral point, and never all the way, as what they have in common helps to tell them from strangers.
CENTRING = 0.5
PRIOR_LABELS = 2
# The usual ratio of noise to signal in one whitened look.
LOOK_NOISE = 0.7
BLOCK_ROWS = 1024
SMALLEST_HALF = 24


@dataclass(frozen=True)
class Metric:
    """The inner product (a - c)ᵀ (S + diag(1 / scale²))⁻¹ (b - c), for the within-label scatter S.

    With rows multiplied by `scale`, that inverse is BᵀB for a square `basis` B. While the sample has fewer
    rows than columns it is I - BᵀB for a flat one, so a small memory is cheap.
    """

    centre: Vectors
    scale: np.ndarray
    basis: np.ndarray

    @classmethod
    def fit(cls, rows: Rows, scale: np.ndarray) -> "Metric":
        _, centre, residuals = scatter(rows)
        residuals *= scale
        if len(residuals) >= len(scale):
            return cls(centre, scale, inverse_root(residuals.T @ residuals))
        # Woodbury's identity: (I + RᵀR)⁻¹ = I - Rᵀ (I + RRᵀ)⁻¹ R.
        return cls(centre, scale, inverse_root(residuals @ residuals.T) @ residuals)

    @property
    def _is_flat(self) -> bool:
        return len(self.basis) < len(self.scale)

    def lengths(self, vectors: Vectors) -> np.ndarray:
        lengths = np.empty(len(vectors), np.float32)
        for start in range(0, len(vectors), BLOCK_ROWS):
            scaled = (vectors[start : start + BLOCK_ROWS] - self.centre) * self.scale
            along = squares(scaled @ self.basis.T)
            lengths[start : start + BLOCK_ROWS] = root(squares(scaled) - along if self._is_flat else along)
        return lengths

    def probes(self, vectors: Vectors) -> Vectors:
        """The vectors in the form that `cosines` takes."""
        centred = vectors - self.centre
        scaled = centred * self.scale
        along = scaled @ self.basis.T @ self.basis
        probes = (scaled - along if self._is_flat else along) * self.scale
        return probes / root(np.vecdot(probes, centred))[:, None]

    def cosines(self, probes: Vectors, vectors: Vectors, lengths: np.ndarray) -> np.ndarray:
        """One row a probe, one column a vector."""
        return (probes @ vectors.T - (probes @ self.centre)[:, None]) / lengths


def scatter(rows: Rows) -> tuple[Vectors, Vectors, Vectors]:
    """The labels' means, their centre, and residuals R such that RᵀR is the scatter within families."""
    means, _ = rows.means(rows.labels)
    # What sets a label's unlike looks apart is no noise: discounting it would blind the metric to each.
    family_means, index = rows.means(rows.families)
    weights = rows.weights
    residuals = (rows.vectors - family_means[index]) * np.sqrt(
        weights / (1 + weights.sum() / PRIOR_EPISODES)
    )[:, None]
    return means, CENTRING * means.sum(axis=0) / (len(means) + PRIOR_LABELS), residuals[residuals.any(axis=1)]


def inverse_root(gram: np.ndarray) -> np.ndarray:
    """F with FᵀF = (I + gram)⁻¹: the inverse of the Cholesky factor, found by halves.

    NumPy's own routines work in double precision and take three times as long; SciPy is slow to import.
    """
    half = len(gram) // 2
    if half < SMALLEST_HALF:
        return np.linalg.inv(np.linalg.cholesky(gram + np.eye(len(gram), dtype=np.float32)))
    inverse = np.zeros_like(gram)
    top = inverse[:half, :half] = inverse_root(gram[:half, :half])
    side = gram[half:, :half] @ top.T
    bottom = inverse[half:, half:] = inverse_root(gram[half:, half:] - side @ side.T)
    inverse[half:, :half] = -(bottom @ side @ top)
    return inverse


def squares(vectors: np.ndarray) -> np.ndarray:
    return np.vecdot(vectors, vectors)


def root(squared: np.ndarray) -> np.ndarray:
    """Lengths that are safe to divide by."""
    return np.sqrt(np.maximum(squared, np.float32(1e-6)))


def label_scores(
    to_means: np.ndarray, to_rows: np.ndarray, labels: np.ndarray, looks: np.ndarray
) -> np.ndarray:
    """For each label, the cosine to its mean or to the nearest of its rows. Rows labelled below 0 are left out.

    A mean of few `looks` is noisy, which lowers every cosine to it. That is made up for in a way that leaves
    0 and 1 where they are, or else a label taught once would lose to those taught often.
    """
    order = np.argsort(labels, kind="stable")[np.count_nonzero(labels < 0) :]
    ordered = labels[order]
    starts = np.flatnonzero(np.diff(ordered, prepend=-1))
    cosines, columns = to_means.copy(), ordered[starts]
    cosines[:, columns] = np.maximum(
        cosines[:, columns], np.maximum.reduceat(to_rows[:, order], starts, axis=1)
    )
    noise = (LOOK_NOISE / looks).astype(np.float32)
    return cosines * np.sqrt((1 + noise) / (1 + noise * np.square(cosines)))
