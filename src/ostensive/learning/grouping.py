"""Groups unknown sightings by likeness, so that one answer can name several."""

from collections.abc import Sequence

import numpy as np

from ostensive.learning.protocols import Learner
from ostensive.vectors import Vectors, View, weigh


def group_sightings(
    vectors: Vectors, views: Sequence[View], learner: Learner | None = None
) -> list[list[int]]:
    """Row numbers in groups: the most useful group first, and in each the most typical member first."""
    if len(vectors) < 2:
        return [[row] for row in range(len(vectors))]
    from scipy.cluster.hierarchy import fcluster, linkage

    points = weigh(vectors, views)
    likeness = points @ points.T
    tree = linkage(np.maximum(1 - likeness[np.triu_indices(len(points), 1)], 0), "average")
    numbers = fcluster(tree, 0.4, "distance")
    groups = [np.flatnonzero(numbers == number) for number in np.unique(numbers)]
    groups = [rows[np.argsort(-likeness[np.ix_(rows, rows)].sum(axis=1), kind="stable")] for rows in groups]
    return sorted((rows.tolist() for rows in groups), key=len, reverse=True)
