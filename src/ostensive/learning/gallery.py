"""Learning by matching, as DTMAL does for faces: the embedder has done the training already."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from ostensive.vectors import Vectors, View, unit, weigh


class _Embedder(NamedTuple):
    """How faces lie under one embedder, in cosine distances."""

    spread: float
    """Between two photos of one person, on average."""
    distance: float
    """Fewer than 1 in 100 strangers come this near to one of `_SMALL_GALLERY` people."""
    exponent: float


_SMALL_GALLERY = 10
_USUAL_MISS_RATE = 0.1
# dlib's are fitted to pairs of LFW enrolment photos. SFace's distance starts from OpenCV's published cosine of
# 0.363; its spread is not known, and 1 forgives none.
_EMBEDDERS = {"dlib": _Embedder(0.041, 0.075, 0.078), "sface": _Embedder(1.0, 0.627, 0.044)}


class Gallery:
    """Scores a label by the mean cosine to its episodes, each episode counting once however long it is.

    Unlike photos lower that mean for every sighting, so their spread counts only up to what is usual for one person.
    """

    def __init__(self, views: Sequence[View]) -> None:
        self.views = views
        self.embedder = _EMBEDDERS.get(views[0].name, _EMBEDDERS["sface"])
        self._episodes: dict[str, dict[Hashable, tuple[np.ndarray, int]]] = {}
        self._templates: np.ndarray | None = None

    @property
    def labels(self) -> Sequence[str]:
        return list(self._episodes)

    def learn(
        self, vectors: Vectors, labels: Sequence[str], episodes: Sequence[Hashable] | None = None
    ) -> None:
        keys = [object() for _ in labels] if episodes is None else episodes
        for vector, label, episode in zip(weigh(vectors, self.views), labels, keys, strict=True):
            of_label = self._episodes.setdefault(label, {})
            total, count = of_label.get(episode, (np.zeros(len(vector)), 0))
            of_label[episode] = total + vector, count + 1
        self._templates = None

    def scores(self, vectors: Vectors) -> np.ndarray:
        return weigh(vectors, self.views) @ self._all_templates().T

    def held_out(self) -> list[tuple[str, str]]:
        labels, outcomes = self.labels, []
        for column, label in enumerate(labels):
            looks = self._looks(label)
            if len(looks) < 2:
                continue
            scores = looks @ self._all_templates().T
            scores[:, column] = [
                look @ self._template(np.delete(looks, row, axis=0)) for row, look in enumerate(looks)
            ]
            outcomes += [(label, labels[best]) for best in scores.argmax(axis=1)]
        return outcomes

    def _looks(self, label: str) -> np.ndarray:
        return np.array([total / count for total, count in self._episodes[label].values()])

    def _template(self, looks: np.ndarray) -> np.ndarray:
        mean = looks.mean(axis=0)
        usual_length = np.sqrt(1 - self.embedder.spread * (1 - 1 / len(looks)))
        return unit(mean) * max(np.linalg.norm(mean), usual_length)

    def _all_templates(self) -> np.ndarray:
        if self._templates is None:
            means = [self._template(self._looks(label)) for label in self._episodes]
            self._templates = np.reshape(means, (len(means), sum(view.width for view in self.views)))
        return self._templates


class GalleryRejector:
    """Novelty is the cosine distance to the best match.

    Every person enrolled is one more chance for a stranger to match. The share of strangers within a small
    distance of a person grows as a power of that distance, so the threshold shrinks as a power of the number of
    people, which keeps the share of strangers that get a name constant.
    """

    def __init__(self, gallery: Gallery) -> None:
        self._gallery = gallery

    def learn(
        self, vectors: Vectors, labels: Sequence[str], episodes: Sequence[Hashable] | None = None
    ) -> None:
        """The gallery holds all that is needed."""

    def novelty(self, vectors: Vectors, scores: np.ndarray) -> np.ndarray:
        return 1 - scores.max(axis=1, initial=-1)

    def threshold(self, recall: float) -> float:
        crowding = max(1, len(self._gallery.labels) / _SMALL_GALLERY)
        caution = max(1 - recall, 0.001) / _USUAL_MISS_RATE
        embedder = self._gallery.embedder
        return embedder.distance * (crowding * caution) ** -embedder.exponent
