"""The default learner: class means under a metric that tunes itself on held-out episodes."""

import json
from collections.abc import Hashable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from ostensive.errors import InputError
from ostensive.learning.blas import one_blas_thread
from ostensive.learning.fitting import Fit
from ostensive.learning.holdout import groups_of
from ostensive.learning.metric import BLOCK_ROWS, label_scores
from ostensive.learning.sample import CAPACITY, Rows, Sample
from ostensive.vectors import Vectors, View, unit, weigh

# Up to this many looks, every lesson is a checkpoint. After that, the memory must grow by a factor.
EAGER_LOOKS = 32
GROWTH = 1.4
# New labels date a fit sooner: taught label by label, it would have seen nothing of the last third.
LABEL_GROWTH = 1.08
# Past this many looks a fit is too slow to wait for. It takes force once the memory has grown a little more.
PATIENT_LOOKS = 64
GRACE_LOOKS = 12
GRACE_SHARE = 0.08


@dataclass
class _Checkpoint:
    """A frozen sample or its fit, and what is known of lengths under that fit (NaN where unknown)."""

    due: int
    source: Rows | Fit
    lengths: np.ndarray
    """Of the sample's slots, then of the labels' means."""
    work: Future[tuple[Fit, list[np.ndarray]]] | None = None


class Discriminant:
    """A label's score is the whitened cosine to its mean or to its nearest sampled look, whichever is higher.

    A lesson moves the mean and enters the sample at once. The metric is fitted to the sample as it stood at
    a checkpoint, and only when scores are asked for. Which checkpoint is in force depends on nothing but the
    calls to `learn`, and so the scores do too.
    """

    def __init__(self, views: Sequence[View]) -> None:
        self.views = tuple(views)
        self._width = sum(view.width for view in views)
        self._columns: dict[str, int] = {}
        self._means = np.zeros((0, self._width), np.float32)
        self._counts = np.zeros(0, np.int64)
        self._sample = Sample(self._width)
        self._looks = 0
        self._next_checkpoint = 0
        self._checkpoint_labels = 0
        self._checkpoints: list[_Checkpoint] = []  # The one in force, then at most one that waits.

    @property
    def labels(self) -> Sequence[str]:
        return list(self._columns)

    def learn(
        self, vectors: Vectors, labels: Sequence[str], episodes: Sequence[Hashable] | None = None
    ) -> None:
        vectors = self._prepare(vectors)
        if len(labels) != len(vectors) or (episodes is not None and len(episodes) != len(vectors)):
            raise InputError("there must be one label, and one episode if any are given, for each vector")
        looks: dict[tuple[str, Hashable], list[int]] = {}
        for row, look in enumerate(
            zip(labels, range(len(labels)) if episodes is None else episodes, strict=True)
        ):
            looks.setdefault(look, []).append(row)
        for (label, episode), rows in looks.items():
            self._take(vectors[rows], self._column(label), None if episodes is None else episode)
        if looks:
            self._advance(len(looks))

    @one_blas_thread()
    def scores(self, vectors: Vectors) -> np.ndarray:
        vectors = self._prepare(vectors)
        scores = np.empty((len(vectors), len(self._columns)), np.float32)
        if not self._columns:
            return scores
        current, *waiting = self._checkpoints
        metric, slots = self._settle(current).metric, self._sample.slots
        looks = self._counts[: len(self._columns)]
        for checkpoint in waiting:
            self._begin(checkpoint)
        for start in range(0, len(vectors), BLOCK_ROWS):
            probes = metric.probes(vectors[start : start + BLOCK_ROWS])
            to_rows, to_means = (
                metric.cosines(probes, known, lengths)
                for known, lengths in zip(self._known(), self._lengths(current), strict=True)
            )
            scores[start : start + BLOCK_ROWS] = label_scores(to_means, to_rows, slots.labels, looks)
        return scores

    @property
    def fit(self) -> Fit:
        """The fit in force. There is one from the first lesson on."""
        return self._settle(self._checkpoints[0])

    @one_blas_thread()
    def resemblance(self, vectors: Vectors, columns: np.ndarray) -> np.ndarray:
        """Each vector's plain cosine to the mean or the nearest sampled look of the label in its column."""
        vectors, slots = self._prepare(vectors), self._sample.slots
        cosines = np.empty(len(vectors), np.float32)
        for rows in groups_of(columns) if len(columns) else ():
            column = columns[rows[0]]
            known = np.vstack([unit(self._means[column]), slots.vectors[slots.labels == column]])
            cosines[rows] = (vectors[rows] @ known.T).max(axis=1)
        return cosines

    @one_blas_thread()
    def likeness(self, vectors: Vectors) -> np.ndarray:
        """The cosines among the vectors, under what has been learned so far."""
        vectors = self._prepare(vectors)
        if not self._columns:
            return vectors @ vectors.T
        metric = self.fit.metric
        return metric.cosines(metric.probes(vectors), vectors, metric.lengths(vectors))

    @one_blas_thread()
    def held_out(self) -> list[tuple[str, str]]:
        if not self._columns:
            return []
        labels = self.labels
        return [
            (labels[truth], labels[guess])
            for truth, guess in self.fit.held_out(self._sample.rows(), self.views)
        ]

    def state(self) -> dict[str, np.ndarray]:
        """Finishes any fit that is under way, so that a process which restores this has none to do."""
        state: dict[str, np.ndarray] = {
            "labels": np.frombuffer(json.dumps(self.labels).encode(), np.uint8),
            "means": self._means[: len(self._columns)].copy(),
            "counts": self._counts[: len(self._columns)].copy(),
            "clock": np.array([self._looks, self._next_checkpoint, self._checkpoint_labels]),
            "due": np.array([checkpoint.due for checkpoint in self._checkpoints], np.int64),
            **_prefixed("sample", self._sample.state()),
        }
        for index, checkpoint in enumerate(self._checkpoints):
            fit = self._settle(checkpoint).state()
            state |= _prefixed(
                f"fit{index}", fit | {"lengths": checkpoint.lengths[: CAPACITY + len(self._columns)].copy()}
            )
        return state

    def restore(self, state: Mapping[str, np.ndarray]) -> None:
        self._columns = {label: column for column, label in enumerate(json.loads(state["labels"].tobytes()))}
        self._means, self._counts = state["means"].copy(), state["counts"].copy()
        self._looks, self._next_checkpoint, self._checkpoint_labels = state["clock"].tolist()
        self._sample = Sample(self._width)
        self._sample.restore(_section("sample", state))
        self._checkpoints = []
        for index, due in enumerate(state["due"].tolist()):
            fit = _section(f"fit{index}", state)
            self._checkpoints.append(_Checkpoint(due, Fit.restored(fit), fit["lengths"].copy()))

    def __getstate__(self) -> tuple[Sequence[View], dict[str, np.ndarray]]:
        # A fit under way is a thread, which cannot be copied or sent to a worker.
        return self.views, self.state()

    def __setstate__(self, saved: tuple[Sequence[View], dict[str, np.ndarray]]) -> None:
        Discriminant.__init__(self, saved[0])
        self.restore(saved[1])

    def _prepare(self, vectors: Vectors) -> Vectors:
        vectors = np.asarray(vectors, np.float32)
        if vectors.ndim != 2 or vectors.shape[1] != self._width:
            raise InputError(f"expected rows of {self._width} numbers, not an array of shape {vectors.shape}")
        if not np.isfinite(vectors).all():
            raise InputError("the vectors hold NaN or infinity")
        return weigh(vectors, self.views)

    def _column(self, label: str) -> int:
        column = self._columns.setdefault(label, len(self._columns))
        if column == len(self._counts):
            more = column // 4 + 16
            self._means, self._counts = _extended(self._means, more, 0), _extended(self._counts, more, 0)
            for checkpoint in self._checkpoints:
                checkpoint.lengths = _extended(checkpoint.lengths, more, np.nan)
        return column

    def _take(self, look: Vectors, column: int, episode: Hashable | None) -> None:
        changed = [CAPACITY + column]
        if self._counts[column] and column not in self._sample:
            # The label had to leave the sample. Its mean stands in for the looks that it lost.
            changed += self._sample.add(unit(self._means[column, None]), column, None).tolist()
        changed += self._sample.add(look, column, episode).tolist()
        self._counts[column] += 1
        self._means[column] += (look.mean(axis=0) - self._means[column]) / float(self._counts[column])
        for checkpoint in self._checkpoints:
            checkpoint.lengths[changed] = np.nan

    def _advance(self, looks: int) -> None:
        before, self._looks = self._looks, self._looks + looks
        has_new_labels = len(self._columns) > LABEL_GROWTH * self._checkpoint_labels
        if self._looks >= self._next_checkpoint or (has_new_labels and len(self._checkpoints) == 1):
            self._checkpoint_labels = len(self._columns)
            self._next_checkpoint = 0 if self._looks < EAGER_LOOKS else round(self._looks * GROWTH)
            grace = max(GRACE_LOOKS, round(before * GRACE_SHARE)) if before >= PATIENT_LOOKS else 0
            unknown = np.full(CAPACITY + len(self._counts), np.nan, np.float32)
            self._checkpoints.append(_Checkpoint(before + grace, self._sample.rows(), unknown))
        while len(self._checkpoints) > 1 and self._checkpoints[1].due <= self._looks:
            del self._checkpoints[0]

    def _begin(self, checkpoint: _Checkpoint) -> None:
        """Fit in the background, and measure today's means there too: there may be thousands."""
        if checkpoint.work or isinstance(checkpoint.source, Fit):
            return
        rows, views, known = checkpoint.source, self.views, [part.copy() for part in self._known()]

        @one_blas_thread()
        def work() -> tuple[Fit, list[np.ndarray]]:
            fit = Fit.of(rows, views)
            return fit, [fit.metric.lengths(part) for part in known]

        # Lessons from now on mark their changes with NaN again, and those are measured afresh.
        checkpoint.lengths[:] = 1
        worker = ThreadPoolExecutor(1)
        checkpoint.work = worker.submit(work)
        worker.shutdown(wait=False)

    @one_blas_thread()
    def _settle(self, checkpoint: _Checkpoint) -> Fit:
        """The checkpoint's fit, with all lengths brought up to date."""
        if checkpoint.work:
            checkpoint.source, measured = checkpoint.work.result()
            checkpoint.work = None
            for lengths, found in zip(self._lengths(checkpoint), measured, strict=True):
                lengths[: len(found)] *= found
        if isinstance(checkpoint.source, Rows):
            checkpoint.source = Fit.of(checkpoint.source, self.views)
        for lengths, known in zip(self._lengths(checkpoint), self._known(), strict=True):
            stale = np.isnan(lengths)
            lengths[stale] = checkpoint.source.metric.lengths(known[stale])
        return checkpoint.source

    def _known(self) -> tuple[Vectors, Vectors]:
        return self._sample.slots.vectors, self._means[: len(self._columns)]

    def _lengths(self, checkpoint: _Checkpoint) -> tuple[np.ndarray, np.ndarray]:
        """Live views that match `_known`."""
        of_slots, of_means = checkpoint.lengths[:CAPACITY], checkpoint.lengths[CAPACITY:]
        return of_slots[: len(self._sample.slots)], of_means[: len(self._columns)]


def _extended(array: np.ndarray, rows: int, fill: float) -> np.ndarray:
    return np.concatenate([array, np.full((rows, *array.shape[1:]), fill, array.dtype)])


def _prefixed(prefix: str, arrays: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    return {f"{prefix}_{name}": array for name, array in arrays.items()}


def _section(prefix: str, state: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    return {name.removeprefix(f"{prefix}_"): state[name] for name in state if name.startswith(f"{prefix}_")}
