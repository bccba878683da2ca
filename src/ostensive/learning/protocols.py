"""What the agent and the lab ask of a learner and of a rejector."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Protocol, runtime_checkable

import numpy as np

from ostensive.vectors import Vectors


class Learner(Protocol):
    """Learns labels from a stream of vectors. New labels may turn up at any time."""

    @property
    def labels(self) -> Sequence[str]:
        """The labels seen so far, in order of first sight."""

    def learn(
        self, vectors: Vectors, labels: Sequence[str], episodes: Sequence[Hashable] | None = None
    ) -> None:
        """Take one experience. Rows with equal `episodes` come from one look; None makes each row its own."""

    def scores(self, vectors: Vectors) -> np.ndarray:
        """One row a vector, one column a label. Higher is likelier."""


class Rejector(Protocol):
    """Says how strange a sighting is to the learner that it was made for."""

    def learn(
        self, vectors: Vectors, labels: Sequence[str], episodes: Sequence[Hashable] | None = None
    ) -> None:
        """Take the experience that the learner has just taken."""

    def novelty(self, vectors: Vectors, scores: np.ndarray) -> np.ndarray:
        """One number a vector, given the learner's scores for them. Higher always means stranger."""

    def threshold(self, recall: float) -> float:
        """The novelty that this share of new sightings of taught things should stay at or below."""


@runtime_checkable
class Resumable(Protocol):
    """A learner whose state can be saved, so that opening a memory need not replay every episode."""

    def state(self) -> dict[str, np.ndarray]:
        """Plain arrays (no objects). Restoring them and learning on equals never having stopped."""

    def restore(self, state: Mapping[str, np.ndarray]) -> None: ...


@runtime_checkable
class SelfChecking(Protocol):
    """A learner that can say how it does on episodes that it leaves out."""

    def held_out(self) -> list[tuple[str, str]]:
        """The true and the predicted label of each episode that could be left out."""


def predict(learner: Learner, vectors: Vectors) -> list[str]:
    labels = learner.labels
    return [labels[column] for column in learner.scores(vectors).argmax(axis=1)]
