"""The pictures that stand for an entity, chosen as DTMAL does (section 2.2)."""

from typing import NamedTuple

import numpy as np

from ostensive.vectors import Vectors, unit

_NEAR_COPY = 0.97
_FEWEST_TO_JUDGE = 4
_OUTLIER_DISTANCE = 1.75
_OUTLIER_DEVIATIONS = 3.5


class Portraits(NamedTuple):
    chosen: list[int]
    """Rows that represent the entity, the most typical first."""
    outliers: list[int]
    """Rows that probably show something else, the strangest first."""


def choose_portraits(vectors: Vectors, count: int = 4) -> Portraits:
    """Leave out what lies far from the centre, then near copies of what is already chosen. One row an episode.

    The paper always drops the farthest picture. Here it must be far by the others' own spread, so that
    a label with no mistake in it reports none.
    """
    rows = unit(vectors)
    # The centre of the others: a picture must not vouch for itself.
    distances = 1 - (rows * unit(rows.sum(axis=0) - rows)).sum(axis=1)
    order = [int(row) for row in np.argsort(distances, kind="stable")]
    limit = np.inf
    if len(rows) >= _FEWEST_TO_JUDGE:
        usual = np.median(distances)
        spread = np.median(np.abs(distances - usual))
        limit = max(_OUTLIER_DISTANCE * usual, usual + _OUTLIER_DEVIATIONS * spread, 2 * (1 - _NEAR_COPY))
    chosen: list[int] = []
    for row in order:
        if len(chosen) == count or distances[row] > limit:
            break
        if (rows[chosen] @ rows[row]).max(initial=-1) < _NEAR_COPY:
            chosen.append(row)
    return Portraits(chosen, [row for row in reversed(order) if distances[row] > limit])
