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
BLOCK_ROWS = 1024


@dataclass(frozen=True)
class Metric:
    """The inner product (a - c)ᵀ (S + diag(1 / scale²))⁻¹ (b - c), for the within-label scatter S.

    With rows multiplied by `scale`, that inverse is I - nuisanceᵀ nuisance, which is small for a small memory.
    """

    centre: Vectors
    scale: np.ndarray
    nuisance: np.ndarray

    @classmethod
    def fit(cls, rows: Rows, scale: np.ndarray) -> "Metric":
        _, centre, residuals = scatter(rows)
        residuals = residuals[residuals.any(axis=1)] * scale
        if len(residuals) > len(scale):
            # Any root of the scatter will do, and a square one is the smallest.
            square = (residuals.T @ residuals).astype(np.float64)
            residuals = np.linalg.cholesky(
                square + 1e-6 * np.trace(square) / len(scale) * np.eye(len(scale)) * 100
            ).T.astype(np.float32)
        return cls(centre, scale, deflation(residuals @ residuals.T) @ residuals)

    def lengths(self, vectors: Vectors) -> np.ndarray:
        lengths = np.empty(len(vectors), np.float32)
        for start in range(0, len(vectors), BLOCK_ROWS):
            scaled = (vectors[start : start + BLOCK_ROWS] - self.centre) * self.scale
            lengths[start : start + BLOCK_ROWS] = root(squares(scaled) - squares(scaled @ self.nuisance.T))
        return lengths

    def probes(self, vectors: Vectors) -> Vectors:
        """The vectors in the form that `cosines` takes."""
        centred = vectors - self.centre
        scaled = centred * self.scale
        probes = (scaled - scaled @ self.nuisance.T @ self.nuisance) * self.scale
        return probes / root(np.vecdot(probes, centred))[:, None]

    def cosines(self, probes: Vectors, vectors: Vectors, lengths: np.ndarray) -> np.ndarray:
        """One row a probe, one column a vector."""
        return (probes @ vectors.T - (probes @ self.centre)[:, None]) / lengths


def scatter(rows: Rows) -> tuple[Vectors, Vectors, Vectors]:
    """The labels' means, their centre, and residuals R such that RᵀR is the within-label scatter."""
    means, index = rows.means(rows.labels)
    weights = rows.weights
    residuals = (rows.vectors - means[index]) * np.sqrt(weights / (1 + weights.sum() / PRIOR_EPISODES))[
        :, None
    ]
    return means, CENTRING * means.sum(axis=0) / (len(means) + PRIOR_LABELS), residuals


def deflation(gram: np.ndarray) -> np.ndarray:
    """F with FᵀF = (I + gram)⁻¹. For gram = RRᵀ, Woodbury's identity gives (I + RᵀR)⁻¹ = I - (FR)ᵀ FR."""
    return _invert_lower(np.linalg.cholesky(gram + np.eye(len(gram), dtype=np.float32)))


def _invert_lower(lower: np.ndarray) -> np.ndarray:
    """By halves. NumPy's own inverse takes several times as long, and SciPy is slow to import."""
    half = len(lower) // 2
    if half < 24:
        return np.linalg.inv(lower)
    inverse = np.zeros_like(lower)
    top = inverse[:half, :half] = _invert_lower(lower[:half, :half])
    bottom = inverse[half:, half:] = _invert_lower(lower[half:, half:])
    inverse[half:, :half] = -bottom @ lower[half:, :half] @ top
    return inverse


def squares(vectors: np.ndarray) -> np.ndarray:
    return np.vecdot(vectors, vectors)


def root(squared: np.ndarray) -> np.ndarray:
    """Lengths that are safe to divide by."""
    return np.sqrt(np.maximum(squared, np.float32(1e-6)))


def best_of_label(to_means: np.ndarray, to_rows: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """For each label, the cosine to its mean or to the nearest of its rows. Rows labelled below 0 are left out."""
    order = np.argsort(labels, kind="stable")[np.count_nonzero(labels < 0) :]
    ordered = labels[order]
    starts = np.flatnonzero(np.diff(ordered, prepend=-1))
    columns = ordered[starts]
    to_means[:, columns] = np.maximum(
        to_means[:, columns], np.maximum.reduceat(to_rows[:, order], starts, axis=1)
    )
    return to_means
