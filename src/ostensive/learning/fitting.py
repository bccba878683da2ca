"""All that the default learner works out from its sample: the metric, and how familiar known things look."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ostensive.learning.holdout import (
    episode_folds,
    groups_of,
    held_out_scores,
    sitting_folds,
    splits,
    trial_rows,
    with_families,
    with_halves,
)
from ostensive.learning.metric import Metric
from ostensive.learning.sample import Rows
from ostensive.learning.tuning import tune
from ostensive.vectors import View

TUNING_FOLDS = 3
RIVALS = 5
RIVAL_SHARE = 0.5
# Both in terms of the prior's cosine for new sightings: how much of its gap to 1 a near copy leaves,
# and how much of it a look must reach to be a sighting of another look at all.
NEAR_COPY_GAP = 0.35
RELATED = 0.6


def prior_cosine(views: Sequence[View]) -> float:
    """The plain cosine that nine in ten new sightings of a thing reach, with the views at their prior weights."""
    return float(np.average([view.alike for view in views], weights=[view.weight**2 for view in views]))


def prominence(scores: np.ndarray, rivals: int = RIVALS) -> np.ndarray:
    """How far each row's best score stands out. A stranger resembles several labels about equally."""
    leading = min(rivals + 1, scores.shape[1])
    top = np.partition(scores, -leading, axis=1)[:, -leading:]
    best = top.max(axis=1)
    return best - RIVAL_SHARE * (top.sum(axis=1) - best) / rivals


@dataclass(frozen=True)
class Fit:
    metric: Metric
    prominences: np.ndarray
    """Of held-out rows, ascending."""
    weights: np.ndarray
    """Each of those rows' share of its episode."""
    labels: int
    """How many labels they were scored against."""

    @classmethod
    def of(cls, rows: Rows, views: Sequence[View]) -> "Fit":
        prior = prior_cosine(views)
        rows = with_families(rows, RELATED * prior)
        trial = trial_rows(rows)
        fold = sitting_folds(trial, near_copy=1 - NEAR_COPY_GAP * (1 - prior))
        scale = tune(list(islice(splits(trial, with_halves(trial, fold)), TUNING_FOLDS)), views)
        prominences, weights = np.zeros((2, 0), np.float32)
        for kept, held in splits(trial, fold):
            # A label's unlike looks say nothing of how its sightings vary, and would let anything pass.
            related = np.isin(held.families, kept.families)
            prominences = np.append(prominences, prominence(held_out_scores(kept, held, scale))[related])
            weights = np.append(weights, held.weights[related])
        order = np.argsort(prominences, kind="stable")
        return cls(Metric.fit(rows, scale), prominences[order], weights[order], len(np.unique(trial.labels)))

    def held_out(self, rows: Rows, views: Sequence[View]) -> list[tuple[int, int]]:
        """The true and the predicted label of each episode that can be left out, oldest first."""
        rows = with_families(rows, RELATED * prior_cosine(views))
        verdicts = {}
        for kept, held in splits(rows, episode_folds(rows)):
            scores, labels = held_out_scores(kept, held, self.metric.scale), np.unique(kept.labels)
            for own in groups_of(held.episodes):
                verdicts[held.episodes[own[0]]] = (
                    held.labels[own[0]],
                    labels[scores[own].mean(axis=0).argmax()],
                )
        return [verdicts[episode] for episode in sorted(verdicts)]

    def state(self) -> dict[str, np.ndarray]:
        own = {"prominences": self.prominences, "weights": self.weights, "labels": np.array(self.labels)}
        return vars(self.metric) | own

    @classmethod
    def restored(cls, state: Mapping[str, np.ndarray]) -> "Fit":
        metric = Metric(state["centre"], state["scale"], state["basis"])
        return cls(metric, state["prominences"], state["weights"], int(state["labels"]))
