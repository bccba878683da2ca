"""Groups unknown and doubtful sightings by likeness, so that one answer can name several."""

from collections.abc import Sequence

import numpy as np

from ostensive.learning.discriminant import Discriminant
from ostensive.learning.protocols import Learner
from ostensive.vectors import Vectors, View, weigh

# A sighting that is stranger than half of those of taught things is doubtful, even if it gets a name.
SURE_RECALL = 0.5
# So many doubtful sightings that look alike are worth a question.
RECURRING = 3

# A group's members are this many spreads more alike than the usual pair of sightings,
# and at least this share of the way from that pair to a copy.
SPREADS = 2.5
CLOSER = 0.2
# A few sightings say little about that spread, so a guess counts for as much as this many.
PRIOR_SPREAD = 0.15
PRIOR_SIGHTINGS = 4
# Above this cosine they belong together even if it is usual, as when all sightings show one thing.
SURELY_ALIKE = 0.8
# A sighting is explained by a group that is this much closer to it than anything taught, or than a stranger.
EXPLAINED = 0.1
UNRELATED = 0.15


def group_sightings(
    vectors: Vectors, views: Sequence[View], learner: Learner | None = None
) -> list[list[int]]:
    """Row numbers in groups. First comes the group whose name would explain the most sightings.

    Groups are pure rather than large. A stray would be learned under a wrong name, while a thing that is
    spread over two groups usually costs nothing: once one is named, the other is recognised.
    """
    if len(vectors) < 2:
        return [[row] for row in range(len(vectors))]
    from scipy.cluster.hierarchy import fcluster, linkage

    familiarity: np.ndarray | None
    # The default learner knows how looks of one label differ, and scores on the same scale.
    if isinstance(learner, Discriminant) and learner.labels:
        likeness, familiarity = learner.likeness(vectors), learner.scores(vectors).max(axis=1)
        familiarity = np.maximum(familiarity, UNRELATED)
    else:
        points = weigh(vectors, views)
        likeness, familiarity = points @ points.T, None
    pairs = likeness[np.triu_indices(len(vectors), 1)]
    least = _least_likeness(pairs, len(vectors))
    numbers = fcluster(linkage(np.maximum(1 - pairs, 0), "average"), 1 - least, "distance")
    groups = [_for_showing(np.flatnonzero(numbers == number), likeness) for number in np.unique(numbers)]
    gains = np.clip(likeness - (least if familiarity is None else familiarity), 0, EXPLAINED)
    return sorted(groups, key=lambda rows: (-gains[rows].max(axis=0).sum(), min(rows)))


def is_question(unknown: Sequence[bool]) -> bool:
    """Whether to ask about a group of doubtful sightings, given which of them are unknown.

    Most sightings of a new thing that resembles a taught one pass for that one. Asking about the unknown
    alone would leave them misnamed for good.
    """
    return any(unknown) or len(unknown) >= RECURRING


def _for_showing(rows: np.ndarray, likeness: np.ndarray) -> list[int]:
    """The most typical, then always the one least like those before, so that a glance finds a stray."""
    within = likeness[np.ix_(rows, rows)]
    order = [int(within.sum(axis=1).argmax())]
    closest = np.full(len(rows), -np.inf)
    while len(order) < len(rows):
        closest = np.maximum(closest, within[order[-1]])
        closest[order[-1]] = np.inf
        order.append(int(closest.argmin()))
    return rows[order].tolist()


def _least_likeness(pairs: np.ndarray, sightings: int) -> float:
    """No one cosine suits road signs, groceries and actions, so it is read off the sightings themselves."""
    # The lower side of the distribution holds no pairs of the same thing.
    low, usual = np.quantile(pairs, [0.16, 0.5])
    variance = np.average([(usual - low) ** 2, PRIOR_SPREAD**2], weights=[sightings, PRIOR_SIGHTINGS])
    return min(float(usual + max(SPREADS * np.sqrt(variance), CLOSER * (1 - usual))), SURELY_ALIKE)
