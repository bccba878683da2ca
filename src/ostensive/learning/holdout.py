"""Splitting a sample so that whole episodes are judged by a learner that never saw them."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from ostensive.learning.metric import Metric, label_scores
from ostensive.learning.sample import Rows, spread
from ostensive.vectors import Vectors, unit

FOLDS = 5
TRIAL_ROWS = 720
TRIAL_LABELS = 120
TRIAL_ROWS_AN_EPISODE = 4
TRIAL_EPISODES_A_LABEL = 48
MOST_SITTINGS = 5
SITTING_SHARE = 0.75


def groups_of(values: np.ndarray) -> list[np.ndarray]:
    """The indices of each distinct value, in ascending order of value."""
    order = np.argsort(values, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(values[order])) + 1)


def with_families(rows: Rows, related: float) -> Rows:
    """Episodes of a label are one family if a chain of cosines of at least `related` joins them."""
    families = rows.episodes.copy()
    for own in groups_of(rows.labels):
        means, episode = rows[own].means(rows.episodes[own])
        links = unit(means) @ unit(means).T >= related
        family = np.arange(len(means))
        while ((lowest := np.where(links, family, family[:, None]).min(axis=1)) < family).any():
            family = np.minimum(family, lowest[lowest])
        families[own] = np.unique(rows.episodes[own])[family[episode]]
    return replace(rows, families=families)


def trial_rows(rows: Rows) -> Rows:
    """A part of the sample that is small enough to fit many times: many episodes, and few rows of each."""
    labels = [[own[episode] for episode in groups_of(rows.episodes[own])] for own in groups_of(rows.labels)]
    labels = sorted(labels, key=lambda episodes: len(episodes) < 2)[:TRIAL_LABELS]
    most = TRIAL_EPISODES_A_LABEL
    while sum(min(len(episodes), most) for episodes in labels) > TRIAL_ROWS:
        most -= 1
    chosen = [episodes[index] for episodes in labels for index in spread(len(episodes), most)]
    each = min(TRIAL_ROWS_AN_EPISODE, TRIAL_ROWS // len(chosen))
    return rows[np.concatenate([episode[spread(len(episode), each)] for episode in chosen])]


def episode_folds(rows: Rows) -> np.ndarray:
    """For each row, the fold that holds its episode out; -1 where its label has no other episode."""
    return _deal(rows, lambda own: rows.episodes[own])


def sitting_folds(rows: Rows, near_copy: float) -> np.ndarray:
    """Like `episode_folds`, but the episodes of a label that are most alike are held out together.

    Lessons given in one sitting share a place and a light that later sightings will not share.
    Episodes with a cosine above `near_copy` always count as one.
    """

    def sittings(own: np.ndarray) -> np.ndarray:
        means, episode = rows[own].means(rows.episodes[own])
        return _ward(unit(means), min(MOST_SITTINGS, math.ceil(SITTING_SHARE * len(means))), near_copy)[
            episode
        ]

    return _deal(rows, sittings)


def with_halves(rows: Rows, fold: np.ndarray) -> np.ndarray:
    """The folds, with the rows of each label that they never hold out split into two unlike halves.

    That is far too easy a test to set a threshold by, but it still shows which views stay the same.
    """
    fold = fold.copy()
    for own in groups_of(rows.labels):
        if len(own) > 1 and fold[own[0]] < 0:
            fold[own] = _ward(rows.vectors[own], 2, near_copy=np.inf) > 0
    return fold


def _deal(rows: Rows, grouping: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    fold = np.full(len(rows), -1)
    turn = 0
    for own in groups_of(rows.labels):
        groups, group = np.unique(grouping(own), return_inverse=True)
        if len(groups) > 1:
            fold[own] = (turn + group) % FOLDS
            turn += len(groups) + (len(groups) % FOLDS == 0)
    return fold


def _ward(points: Vectors, most: int, near_copy: float) -> np.ndarray:
    """Ward's clusters of a few unit vectors. Written out because SciPy's takes longer to import than a lesson."""
    cluster, sizes = np.arange(len(points)), np.ones(len(points))
    costs = 1 - (points @ points.T).astype(np.float64)
    np.fill_diagonal(costs, np.inf)
    for clusters in range(len(points), 1, -1):
        first, second = sorted(np.unravel_index(costs.argmin(), costs.shape))
        cost = costs[first, second]
        if clusters <= most and cost * (1 / sizes[first] + 1 / sizes[second]) / 2 > 1 - near_copy:
            break
        merged = (
            (sizes + sizes[first]) * costs[first] + (sizes + sizes[second]) * costs[second] - sizes * cost
        )
        sizes[first] += sizes[second]
        costs[first] = costs[:, first] = merged / (sizes + sizes[first])
        costs[second] = costs[:, second] = np.inf
        cluster[cluster == second] = first
    return cluster


def splits(rows: Rows, fold: np.ndarray) -> Iterator[tuple[Rows, Rows]]:
    """The rows kept and the rows held out, for each fold."""
    for number in np.unique(fold[fold >= 0]):
        yield rows[fold != number], rows[fold == number]


def held_out_scores(kept: Rows, held: Rows, scale: np.ndarray) -> np.ndarray:
    """The scores that a learner of `kept` gives `held`: one column a label, in ascending order."""
    metric = Metric.fit(kept, scale)
    means, index = kept.means(kept.labels)
    probes = metric.probes(held.vectors)
    to_means, to_rows = (
        metric.cosines(probes, known, metric.lengths(known)) for known in (means, kept.vectors)
    )
    return label_scores(to_means, to_rows, index, np.bincount(index, kept.weights))
