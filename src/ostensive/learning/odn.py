"""The Open Deep Network's growing classification layer (Shu et al., 2018), on frozen features."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ostensive.errors import InputError
from ostensive.learning.labels import LabelColumns
from ostensive.vectors import Vectors, View, unit, weigh

INITIALISATIONS = ("stochastic", "mean", "emphasis")
EMPHASISED = 5
KNOWN_RATE = 0.1
MOMENTUM = 0.9


@dataclass(frozen=True)
class Opening:
    """How the layer is opened for a new class."""

    initialisation: str = "emphasis"
    allometry: bool = True
    alpha: float = 0.5
    beta: float = 0.5

    def __post_init__(self) -> None:
        if self.initialisation not in INITIALISATIONS:
            choices = ", ".join(INITIALISATIONS)
            raise InputError(f"there is no initialisation {self.initialisation!r}: choose from {choices}")

    def predictor(
        self, weights: np.ndarray, activations: np.ndarray, random: np.random.Generator
    ) -> np.ndarray:
        """A new row of weights (equations 4 to 6), given the known classes' activations on its samples."""
        if self.initialisation == "stochastic":
            return random.normal(0, weights.std(), weights.shape[1])
        if self.initialisation == "mean":
            return weights.mean(axis=0)
        similar = np.argsort(-activations.mean(axis=0))[:EMPHASISED]
        return self.alpha * weights.mean(axis=0) + self.beta * weights[similar].mean(axis=0)

    def rates(self, classes: int, taught: Sequence[int]) -> np.ndarray:
        """Each class's share of the learning rate (equation 7)."""
        rates = np.full(classes, KNOWN_RATE if self.allometry else 1.0, np.float32)
        rates[taught] = 1.0
        return rates


class Exemplars:
    """An even sample of each class's rows, for balanced fine-tuning."""

    def __init__(self, per_class: int) -> None:
        self.per_class = per_class
        self.rows: list[np.ndarray] = []
        self.seen: list[int] = []

    def add(self, column: int, rows: np.ndarray, random: np.random.Generator) -> None:
        if column == len(self.rows):
            self.rows.append(rows[:0])
            self.seen.append(0)
        old, seen = self.rows[column], self.seen[column]
        self.seen[column] += len(rows)
        from_old = len(old)
        if len(old) + len(rows) > self.per_class:
            from_old = random.hypergeometric(seen, len(rows), self.per_class)
        kept = random.permutation(old)[:from_old], random.permutation(rows)[: self.per_class - from_old]
        self.rows[column] = np.concatenate(kept)

    def balanced(self, each: int, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """Equally many rows of every class, and their columns."""
        rows = [kept[np.resize(random.permutation(len(kept)), each)] for kept in self.rows]
        return np.concatenate(rows), np.arange(len(rows)).repeat(each)


class GrowingClassifier:
    """ODN's schedule. The first experience trains all its classes together; later ones come one at a time."""

    # Rows of one class in a batch. The paper's new classes have about five.
    MOST_IN_BATCH = 8

    def __init__(self, opening: Opening, steps: int, first_steps: int, per_class: int, seed: int) -> None:
        self.opening, self.steps, self.first_steps, self.seed = opening, steps, first_steps, seed
        self._columns = LabelColumns()
        self._exemplars = Exemplars(per_class)

    @property
    def labels(self) -> Sequence[str]:
        return self._columns.labels

    def learn(
        self, vectors: Vectors, labels: Sequence[str], episodes: Sequence[Hashable] | None = None
    ) -> None:
        if not len(labels):
            return
        random = np.random.default_rng([self.seed, sum(self._exemplars.seen)])
        is_first = not self.labels
        columns, rows = self._columns.of(labels), self._prepare(vectors)
        for column in np.unique(columns).tolist():
            is_new = column == len(self._exemplars.rows)
            self._exemplars.add(column, rows[columns == column], random)
            if is_first:
                continue
            if is_new:
                self._open(self._exemplars.rows[column], random)
            each = min(len(self._exemplars.rows[column]), self.MOST_IN_BATCH)
            self._train(self.steps, each, self.opening.rates(len(self._exemplars.rows), [column]), random)
        if is_first:
            self._start(len(self.labels), random)
            self._train(self.first_steps, self.MOST_IN_BATCH, None, random)

    def _prepare(self, vectors: Vectors) -> np.ndarray:
        return vectors

    def _start(self, classes: int, random: np.random.Generator) -> None:
        raise NotImplementedError

    def _open(self, rows: np.ndarray, random: np.random.Generator) -> None:
        raise NotImplementedError

    def _train(self, steps: int, each: int, rates: np.ndarray | None, random: np.random.Generator) -> None:
        """Balanced steps with `each` rows a class. `rates` is None in the initial training."""
        raise NotImplementedError


class OpenDeepNetwork(GrowingClassifier):
    """A softmax layer that gains a predictor for each new class and is then fine-tuned on a balanced set."""

    FIRST_RATE = 3.0
    STEPS_A_DRAW = 5

    def __init__(
        self,
        views: Sequence[View],
        initialisation: str = "emphasis",
        allometry: bool = True,
        alpha: float = 0.5,
        beta: float = 0.5,
        rate: float = 10.0,
        steps: int = 30,
        first_steps: int = 150,
        per_class: int = 100,
        seed: int = 0,
    ) -> None:
        super().__init__(Opening(initialisation, allometry, alpha, beta), steps, first_steps, per_class, seed)
        self.views, self.rate = views, rate
        width = sum(view.width for view in views)
        self.weights = np.zeros((0, width + 1), np.float32)
        """One row a class; the last column is its bias."""
        self._centre = np.zeros(width, np.float32)

    def scores(self, vectors: Vectors) -> np.ndarray:
        return self._inputs(self._prepare(vectors)) @ self.weights.T

    def state(self) -> dict[str, np.ndarray]:
        kept = self._exemplars.rows
        return {
            "labels": np.array(self.labels, dtype=str),
            "weights": self.weights.copy(),
            "centre": self._centre.copy(),
            "exemplars": np.concatenate([np.empty((0, len(self._centre)), np.float32), *kept]),
            "kept": np.array([len(rows) for rows in kept], dtype=int),
            "seen": np.array(self._exemplars.seen, dtype=int),
        }

    def restore(self, state: Mapping[str, np.ndarray]) -> None:
        self._columns = LabelColumns(state["labels"].tolist())
        self.weights, self._centre = np.array(state["weights"]), np.array(state["centre"])
        self._exemplars.rows = np.split(np.array(state["exemplars"]), np.cumsum(state["kept"]))[:-1]
        self._exemplars.seen = state["seen"].tolist()

    def _prepare(self, vectors: Vectors) -> np.ndarray:
        return weigh(vectors, self.views)

    def _inputs(self, rows: np.ndarray) -> np.ndarray:
        """Centred and at unit length, as a network's last normalisation would leave them."""
        return np.pad(unit(rows - self._centre), ((0, 0), (0, 1)), constant_values=0.2)

    def _start(self, classes: int, random: np.random.Generator) -> None:
        self.weights = random.normal(0, 0.01, (classes, self.weights.shape[1])).astype(np.float32)

    def _open(self, rows: np.ndarray, random: np.random.Generator) -> None:
        predictor = self.opening.predictor(self.weights, self._inputs(rows) @ self.weights.T, random)
        self.weights = np.vstack([self.weights, predictor], dtype=np.float32)

    def _train(self, steps: int, each: int, rates: np.ndarray | None, random: np.random.Generator) -> None:
        means = [rows.mean(axis=0) for rows in self._exemplars.rows]
        # One imagined class at the origin keeps a lone class from being centred away.
        self._centre = np.sum(means, axis=0) / (len(means) + 1)
        step_sizes = self.FIRST_RATE if rates is None else self.rate * rates[:, None]
        velocity = np.zeros_like(self.weights)
        for step in range(steps):
            if step % self.STEPS_A_DRAW == 0:
                rows, columns = self._exemplars.balanced(each, random)
                inputs = self._inputs(rows)
            errors = softmax(inputs @ self.weights.T)
            errors[np.arange(len(columns)), columns] -= 1
            velocity = MOMENTUM * velocity + errors.T @ inputs / len(columns)
            self.weights -= step_sizes * velocity


def softmax(scores: np.ndarray) -> np.ndarray:
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)
