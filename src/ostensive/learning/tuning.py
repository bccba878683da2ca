"""Finding how far to trust each view, and how much to shrink, from held-out episodes."""

from collections.abc import Sequence

import numpy as np

from ostensive.learning.metric import deflation, root, scatter, squares
from ostensive.learning.sample import Rows
from ostensive.vectors import View, view_columns

PRIOR_SHRINKAGE = 0.06
# How far the logarithm of a view's trust is expected to stray from its prior.
PRIOR_SPREAD = 1.5
STEPS = (1.4, 0.7)
MOST_MOVES = 4
SHARPNESS = np.array([7, 10, 14, 20, 28], np.float32)


def tune(splits: Sequence[tuple[Rows, Rows]], views: Sequence[View]) -> np.ndarray:
    """A scale for each column: the most probable one, given the prior and the held-out episodes' labels.

    A view's trust is its squared weight over the shrinkage, so one search finds both.
    """
    shift = np.zeros(len(views))
    trials = [_Trial(kept, held, views) for kept, held in splits]
    if trials and trials[0].labels > 1:
        shift = _search(trials, len(views))
    return np.repeat(np.sqrt(np.exp(shift) / PRIOR_SHRINKAGE), [view.width for view in views]).astype(
        np.float32
    )


def _search(trials: Sequence["_Trial"], views: int) -> np.ndarray:
    """Coordinate descent on the logarithms of trust: each view alone, then all together."""

    def cost(shift: np.ndarray) -> float:
        trust = (np.exp(shift) / PRIOR_SHRINKAGE).astype(np.float32)
        return sum(trial.surprise(trust) for trial in trials).min() + shift @ shift / (2 * PRIOR_SPREAD**2)  # type: ignore[union-attr]

    directions = np.vstack([np.eye(views), np.ones(views)]) if views > 1 else np.ones((1, 1))
    shift = np.zeros(views)
    least = cost(shift)
    for step in STEPS:
        for direction in directions:
            for move in (step * direction, -step * direction):
                moves = 0
                while moves < MOST_MOVES and (tried := cost(shift + move)) < least:
                    shift, least, moves = shift + move, tried, moves + 1
                if moves:
                    break
    return shift


class _Trial:
    """One fold, as inner products for each view, so that trying other trusts touches no vector."""

    def __init__(self, kept: Rows, held: Rows, views: Sequence[View]) -> None:
        means, centre, residuals = scatter(kept)
        residuals = residuals[residuals.any(axis=1)]
        self.labels = len(means)
        self._truth = np.unique(kept.labels).searchsorted(held.labels)
        self._weights = held.weights
        points = np.vstack([means, held.vectors]) - centre
        parts = [(residuals[:, columns], points[:, columns]) for columns in view_columns(views)]
        self._products = [
            np.stack(products, axis=-1)
            for products in zip(
                *((r @ r.T, r @ p.T, p[self.labels :] @ p[: self.labels].T, squares(p)) for r, p in parts),
                strict=True,
            )
        ]

    def surprise(self, trust: np.ndarray) -> np.ndarray:
        """The held-out episodes' cross-entropy, at each sharpness of the softmax."""
        gram, cross, dots, squared = (
            np.dot(products.reshape(-1, len(trust)), trust).reshape(products.shape[:-1])
            for products in self._products
        )
        nuisance = (deflation(gram) @ cross).T
        lengths = root(squared - squares(nuisance))
        means, held = slice(self.labels), slice(self.labels, None)
        cosines = (dots - nuisance[held] @ nuisance[means].T) / np.outer(lengths[held], lengths[means])
        margins = cosines - cosines[np.arange(len(cosines)), self._truth, None]
        return np.log(np.exp(SHARPNESS[:, None, None] * margins).sum(axis=2)) @ self._weights
