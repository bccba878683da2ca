"""The default learner as a scikit-learn classifier."""

from collections.abc import Hashable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets, unique_labels
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

from ostensive.learning.discriminant import Discriminant
from ostensive.learning.novelty import WhitenedCosine
from ostensive.vectors import View


class DiscriminantClassifier(ClassifierMixin, BaseEstimator):
    """Classifies embeddings by direction: the length of a row is ignored.

    `views` names the runs of columns that are weighed against each other; by default all columns are one.
    `groups`, when fitting, marks the rows that come from one episode.
    """

    def __init__(self, views: Sequence[View] | None = None, recall: float = 0.9) -> None:
        self.views = views
        self.recall = recall

    def fit(self, X: ArrayLike, y: ArrayLike, groups: Sequence[Hashable] | None = None) -> Self:
        self.__dict__.pop("learner_", None)
        return self.partial_fit(X, y, groups=groups)

    def partial_fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        classes: ArrayLike | None = None,
        groups: Sequence[Hashable] | None = None,
    ) -> Self:
        """New classes may come in any call, so `classes` is never needed. Those listed but not seen score -1."""
        first = not hasattr(self, "learner_")
        vectors, targets = validate_data(self, X, y, reset=first, dtype=np.float32)
        check_classification_targets(targets)
        check_consistent_length(targets, groups)
        known = [] if first else [self.classes_]
        merged = unique_labels(targets, *known, *([] if classes is None else [classes]))
        learner = Discriminant(self.views or [View("all", self.n_features_in_)]) if first else self.learner_
        # The learner's labels are text, and 1 and 1.0 are one class, so each class is named by a number.
        numbers: dict[Any, int] = {} if first else dict(self._numbers)
        names = [str(numbers.setdefault(target, len(numbers))) for target in targets.tolist()]
        learner.learn(vectors, names, None if groups is None else list(groups))
        self.learner_: Discriminant = learner
        self.classes_: np.ndarray = merged
        self._numbers: dict[Any, int] = numbers
        return self

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        scores = self._scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: ArrayLike) -> np.ndarray:
        columns = self._scores(X).argmax(axis=1)
        return self.classes_[columns]

    def is_known(self, X: ArrayLike) -> np.ndarray:
        """For each row, whether it is of some class that was taught. About `recall` of such rows pass."""
        vectors, rejector = self._checked(X), WhitenedCosine(self.learner_)
        return rejector.novelty(vectors, self.learner_.scores(vectors)) <= rejector.threshold(self.recall)

    def _checked(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self, "learner_")
        return validate_data(self, X, reset=False, dtype=np.float32)

    def _scores(self, X: ArrayLike) -> np.ndarray:
        vectors = self._checked(X)
        scores = np.full((len(vectors), len(self.classes_)), -1, np.float32)
        scores[:, self.classes_.searchsorted(list(self._numbers))] = self.learner_.scores(vectors)
        return scores
