"""A learner and a rejector for one kind, kept in step with the store."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ostensive import learning
from ostensive.agent.corrections import Corrections
from ostensive.agent.results import Candidate, Recognition
from ostensive.agent.stored_looks import StoredLooks
from ostensive.errors import InputError, StoreError
from ostensive.learning.gallery import Gallery, GalleryRejector
from ostensive.learning.protocols import Learner, Rejector, Resumable, SelfChecking
from ostensive.learning.registry import learner_factory, make_learner, make_rejector, rejector_factory
from ostensive.perception.encoder import Encoder
from ostensive.store.database import Database
from ostensive.store.episodes import TAUGHT, Episodes
from ostensive.store.snapshots import load_snapshot, save_snapshot
from ostensive.vectors import Vectors

CANDIDATES = 5
PAGE_EPISODES = 256
# Work that the next process would have to repeat, past which a snapshot pays for its space.
WORTH_SAVING_SECONDS = 0.15


@dataclass(frozen=True)
class Method:
    learner: str = "default"
    rejector: str = "default"
    recall: float = 0.9

    def __post_init__(self) -> None:
        if not isinstance(self.recall, int | float) or not 0 < self.recall < 1:
            raise InputError(f"recall is a share between 0 and 1, such as 0.9, not {self.recall!r}")
        if self.learner != "default":
            learner_factory(self.learner)
        if self.rejector != "default":
            rejector_factory(self.rejector)

    @property
    def fitting_rejector(self) -> str:
        """The default rejector reads the default learner's statistics, so other learners get another."""
        if self.rejector != "default" or self.learner == "default":
            return self.rejector
        return "triplet" if self.learner == "odn" else "nearest"


class Recognizer:
    """Its answers depend on the stored episodes alone: it replays them, in order, into its learner."""

    def __init__(self, database: Database, encoder: Encoder, kind: str, method: Method) -> None:
        self.looks = StoredLooks(database, encoder)
        self._database = database
        self._episodes = Episodes(database)
        self._encoder = encoder
        self._kind = kind
        self._method = method
        self._learner: Learner
        self._rejector: Rejector
        self._corrections: Corrections
        self._history: tuple[int, int] | None = None
        self._last_episode = 0
        self._last_learned = 0
        self._saved_episode = 0
        self._unsaved_seconds = 0.0

    @contextmanager
    def current(self) -> Iterator[Learner]:
        """The learner, up to date and for this thread alone."""
        with self._database.lock:
            try:
                self._catch_up()
            except BaseException:
                self._history = None
                raise
            yield self._learner

    def recognize(self, vectors: Vectors, most_recall: float = 1.0) -> Recognition:
        with self.current() as learner:
            labels = learner.labels
            if not labels:
                return Recognition(None, [], novelty=1.0, threshold=0.0, kind=self._kind)
            with self._counting_effort():
                frame_scores = learner.scores(vectors)
                threshold = float(self._rejector.threshold(min(self._method.recall, most_recall)))
            scores = frame_scores.mean(axis=0)
            ranking = [int(column) for column in np.argsort(-scores, kind="stable")[:CANDIDATES]]
            novelty = float(np.mean(self._rejector.novelty(vectors, frame_scores)))

            best, gist = labels[ranking[0]], self.looks.gist(vectors)
            is_denied = self._corrections.denies(gist, best)
            if is_denied:
                ranking.append(ranking.pop(0))
            # A sighting that passed for the denied label is familiar enough to take the corrected one.
            if confirmed := self._corrections.confirmed_label(gist, best, is_denied and novelty <= threshold):
                ranking = list(dict.fromkeys([list(labels).index(confirmed), *ranking]))
                novelty = min(novelty, threshold)
            elif is_denied:
                novelty = max(novelty, threshold + 1e-3)
            candidates = [Candidate(labels[column], float(scores[column])) for column in ranking]
        label = candidates[0].label if novelty <= threshold else None
        return Recognition(label, candidates[:CANDIDATES], novelty, threshold, self._kind)

    def held_out(self) -> list[tuple[str, str]]:
        with self.current() as learner, self._counting_effort():
            return learner.held_out() if learner.labels and isinstance(learner, SelfChecking) else []

    def save(self) -> None:
        """Keeps a snapshot if the next process would otherwise have real work to do."""
        with self.current() as learner:
            if not self._can_resume or not learner.labels or self._last_learned == self._saved_episode:
                return
            assert isinstance(learner, Resumable)
            with self._counting_effort():
                state = learner.state()
            if self._unsaved_seconds < WORTH_SAVING_SECONDS:
                return
            # It is only a cache, so a busy, full or read-only disk is no reason to fail.
            with suppress(StoreError), self._database.writing(wait=False):
                if self._history == self._stored_history():
                    save_snapshot(self._database, self._kind, self._maker, self._last_learned, state)
                    self._saved_episode, self._unsaved_seconds = self._last_learned, 0.0

    def _catch_up(self) -> None:
        while True:
            history, newest = self._stored_history(), self._episodes.newest()
            if history != self._history:
                self._start_over()
                self._history = history
            elif newest <= self._last_episode:
                return
            with self._counting_effort():
                self._replay()
            self._last_episode = max(self._last_episode, newest)

    def _start_over(self) -> None:
        views = self._encoder.views
        if self._kind == "face":
            # Faces are matched, not classified: to a classifier every stranger is a near look-alike.
            self._learner = gallery = Gallery(views)
            self._rejector = GalleryRejector(gallery)
        else:
            self._learner = make_learner(self._method.learner, views)
            self._rejector = make_rejector(self._method.fitting_rejector, self._learner, views)
        self._last_episode, self._unsaved_seconds = 0, 0.0
        if self._can_resume and (snapshot := load_snapshot(self._database, self._kind, self._maker)):
            assert isinstance(self._learner, Resumable)
            self._last_episode, state = snapshot
            self._learner.restore(state)
        self._saved_episode = self._last_learned = self._last_episode
        self._corrections = Corrections(self._episodes, self.looks, self._kind)

    def _replay(self) -> None:
        corrected = False
        while page := self._episodes.after(self._last_episode, self._kind, PAGE_EPISODES):
            found = self.looks.vectors(page)
            for episode in page:
                corrected |= episode.role != "example"
                if episode.role in TAUGHT and (vectors := found.get(episode.id)) is not None:
                    experience = vectors, [episode.label] * len(vectors), [episode.id] * len(vectors)
                    self._learner.learn(*experience)
                    self._rejector.learn(*experience)
                    self._last_learned = episode.id
            self._last_episode = page[-1].id
        if corrected:
            self._corrections = Corrections(self._episodes, self.looks, self._kind)

    def _stored_history(self) -> tuple[int, int]:
        return self._database.rewrites, self._database.rollbacks

    @property
    def _can_resume(self) -> bool:
        # Only the default rejector keeps nothing outside its learner.
        return isinstance(self._learner, Resumable) and self._method.fitting_rejector == "default"

    @property
    def _maker(self) -> str:
        return f"{self._method.learner} {_learning_code()} {self._encoder.fingerprint}"

    @contextmanager
    def _counting_effort(self) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self._unsaved_seconds += time.perf_counter() - start


@cache
def _learning_code() -> str:
    """A snapshot is good only for the code that made it, whatever the version number says."""
    sources = sorted(Path(learning.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
