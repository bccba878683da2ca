"""Splitting a sample so that whole episodes are judged by a learner that never saw them."""

from collections.abc import Iterator

import numpy as np

from ostensive.learning.metric import Metric, best_of_label
from ostensive.learning.sample import Rows, spread

FOLDS = 3
TRIAL_ROWS = 720
TRIAL_LABELS = 120
TRIAL_ROWS_AN_EPISODE = 4
CLUSTER = 0


def groups_of(values: np.ndarray) -> list[np.ndarray]:
    """The indices of each distinct value, in ascending order of value."""
    order = np.argsort(values, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(values[order])) + 1)


def trial_rows(rows: Rows) -> Rows:
    """A part of the sample that is small enough to fit many times: many episodes, and few rows of each."""
    labels = [[own[episode] for episode in groups_of(rows.episodes[own])] for own in groups_of(rows.labels)]
    labels = sorted(labels, key=lambda episodes: len(episodes) < 2)[:TRIAL_LABELS]
    most = max(len(episodes) for episodes in labels)
    while sum(min(len(episodes), most) for episodes in labels) > TRIAL_ROWS:
        most -= 1
    chosen = [episodes[index] for episodes in labels for index in spread(len(episodes), most)]
    each = min(TRIAL_ROWS_AN_EPISODE, TRIAL_ROWS // len(chosen))
    return rows[np.concatenate([episode[spread(len(episode), each)] for episode in chosen])]


def folds(rows: Rows, near_copy: float = np.inf) -> np.ndarray:
    """For each row, the fold that holds it out; -1 where its label has nothing else to be known by.

    Episodes of a label whose cosine is above `near_copy` stay together.
    """
    fold = np.full(len(rows), -1)
    turn = 0
    means, episode = rows.means(rows.episodes)
    means /= np.maximum(np.linalg.norm(means, axis=1, keepdims=True), 1e-12)
    for own in groups_of(rows.labels):
        episodes, index = np.unique(episode[own], return_inverse=True)
        alike = means[episodes] @ means[episodes].T
        np.fill_diagonal(alike, -np.inf)
        group = np.arange(len(episodes))
        for later in range(1, len(episodes)):
            nearest = alike[later, :later].argmax()
            if alike[later, nearest] > near_copy:
                group[later] = group[nearest]
        if CLUSTER and len(episodes) > FOLDS and near_copy < np.inf:
            from scipy.cluster.hierarchy import linkage, fcluster
            t = linkage(means[episodes], 'ward' if CLUSTER == 1 else 'average')
            group = fcluster(t, max(FOLDS, len(set(group)) // 2) if CLUSTER == 2 else FOLDS, 'maxclust') if len(set(group)) > FOLDS else group
        leaders, group = np.unique(group, return_inverse=True)
        if len(leaders) > 1:
            fold[own] = (turn + group[index]) % FOLDS
            turn += len(leaders)
    return fold


def splits(rows: Rows, fold: np.ndarray) -> Iterator[tuple[Rows, Rows]]:
    """The rows kept and the rows held out, for each fold."""
    for number in np.unique(fold[fold >= 0]):
        yield rows[fold != number], rows[fold == number]


def held_out_scores(kept: Rows, held: Rows, scale: np.ndarray) -> np.ndarray:
    """The scores that a learner of `kept` gives `held`: one column a label, in ascending order."""
    metric = Metric.fit(kept, scale)
    means, index = kept.means(kept.labels)
    probes = metric.probes(held.vectors)
    to_means, to_rows = (metric.cosines(probes, known, metric.lengths(known)) for known in (means, kept.vectors))
    return best_of_label(to_means, to_rows, index)
