"""Finding how far to trust each view, and how much to shrink, from held-out episodes."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from ostensive.learning.metric import inverse_root, root, scatter, squares
from ostensive.learning.sample import Rows
from ostensive.vectors import View, view_columns

PRIOR_SHRINKAGE = 0.015
# How far the logarithm of a view's trust is expected to stray from its prior, and how far it may.
PRIOR_SPREAD = 1.5
FURTHEST = 3.6
STEPS = (1.4, 0.7)
SHARPNESS = np.array([7, 10, 14, 20, 28], np.float32)


def tune(splits: Sequence[tuple[Rows, Rows]], views: Sequence[View]) -> np.ndarray:
    """A scale for each column: the most probable one, given the prior and the held-out episodes' labels.

    A view's trust is its squared weight over the shrinkage, so one search finds both.
    """
    shift = np.zeros(len(views))
    trials = [_Trial(kept, held, views) for kept, held in splits]
    if trials and trials[0].labels > 1:
        shift = _search(trials, len(views))
    return np.repeat(np.sqrt(_trust(shift)), [view.width for view in views])


def _trust(shift: np.ndarray) -> np.ndarray:
    return (np.exp(shift) / PRIOR_SHRINKAGE).astype(np.float32)


def _search(trials: Sequence["_Trial"], views: int) -> np.ndarray:
    """Coordinate descent on the logarithms of trust: each view alone, then all together."""

    def cost(shift: np.ndarray) -> float:
        if np.abs(shift).max() > FURTHEST:
            return np.inf
        surprise = np.sum([trial.surprise(_trust(shift)) for trial in trials], axis=0).min()
        return float(surprise + shift @ shift / (2 * PRIOR_SPREAD**2))

    directions = np.vstack([np.eye(views), np.ones(views)]) if views > 1 else np.ones((1, 1))
    shift = np.zeros(views)
    least = cost(shift)
    for step, direction in product(STEPS, directions):
        before = least
        for move in (step * direction, -step * direction):
            while (tried := cost(shift + move)) < least:
                shift, least = shift + move, tried
            if least < before:
                break
    return shift


class _Trial:
    """One fold, as inner products for each view, so that trying other trusts touches no vector."""

    def __init__(self, kept: Rows, held: Rows, views: Sequence[View]) -> None:
        means, centre, residuals = scatter(kept)
        self.labels = len(means)
        self._truth = np.unique(kept.labels).searchsorted(held.labels)
        self._weights = held.weights
        points = np.vstack([means, held.vectors]) - centre
        by_view = [self._inner(residuals[:, columns], points[:, columns]) for columns in view_columns(views)]
        self._products = [np.stack(products) for products in zip(*by_view, strict=True)]

    def _inner(self, residuals: np.ndarray, points: np.ndarray) -> tuple[np.ndarray, ...]:
        means, held = np.split(points, [self.labels])
        return residuals @ residuals.T, residuals @ points.T, held @ means.T, squares(points)

    def surprise(self, trust: np.ndarray) -> np.ndarray:
        """The held-out episodes' cross-entropy, at each sharpness of the softmax."""
        gram, cross, dots, squared = (np.tensordot(trust, products, 1) for products in self._products)
        along = (inverse_root(gram) @ cross).T
        lengths = root(squared - squares(along))
        means, held = slice(self.labels), slice(self.labels, None)
        cosines = ((dots - along[held] @ along[means].T) / np.outer(lengths[held], lengths[means])).clip(
            -1, 1
        )
        margins = cosines - cosines[np.arange(len(cosines)), self._truth, None]
        return np.log(np.exp(SHARPNESS[:, None, None] * margins).sum(axis=2)) @ self._weights
