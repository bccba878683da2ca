"""What a person's corrections say about a sighting. They overrule the learner."""

from collections.abc import Sequence

import numpy as np

from ostensive.agent.stored_looks import StoredLooks
from ostensive.store.episodes import Episodes
from ostensive.vectors import Vectors

NEAR_COPY = 0.95
# Episodes of one label that a sighting is compared with, newest first.
COMPARED_EPISODES = 256
TIE = 1e-3


class Corrections:
    """A correction holds for sightings that are more like it than like what it contradicts."""

    def __init__(self, episodes: Episodes, looks: StoredLooks, kind: str) -> None:
        self._episodes = episodes
        self._looks = looks
        self._kind = kind
        self._confirmed = episodes.find(kind, ["correction"])
        self._confirmed_gists = looks.gists(self._confirmed)
        self._denied = episodes.find(kind, ["counterexample"])
        self._denied_gists = looks.gists(self._denied)

    def confirmed_label(self, gist: Vectors, best_guess: str, is_familiar: bool) -> str | None:
        """The label that a person gave to this sighting's like; to a near copy, unless it `is_familiar`."""
        likeness, index = _closest(self._confirmed_gists @ gist)
        if index < 0 or (likeness < NEAR_COPY and not is_familiar):
            return None
        correction = self._confirmed[index]
        if correction.label != best_guess and not self._outweighs(likeness, correction.id, best_guess, gist):
            return None
        return None if self.denies(gist, correction.label) else correction.label

    def denies(self, gist: Vectors, label: str) -> bool:
        rows = [row for row, episode in enumerate(self._denied) if episode.label == label]
        if not rows:
            return False
        likeness, index = _closest(self._denied_gists[rows] @ gist)
        return self._outweighs(likeness, self._denied[rows[index]].id, label, gist)

    def _outweighs(self, likeness: float, correction: int, label: str, gist: Vectors) -> bool:
        examples = self._episodes.find(self._kind, label=label, latest=COMPARED_EPISODES)
        rival, index = _closest(self._looks.gists(examples) @ gist)
        # Where the same look was called two things, the later word stands.
        return correction > examples[index].id if abs(likeness - rival) < TIE else likeness > rival


def _closest(likenesses: Sequence[float] | np.ndarray) -> tuple[float, int]:
    """The greatest likeness, and the last index that ties with it."""
    if not len(likenesses):
        return -np.inf, -1
    best = float(np.max(likenesses))
    return best, int(np.flatnonzero(np.asarray(likenesses) > best - TIE)[-1])
