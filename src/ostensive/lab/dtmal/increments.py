"""The experiments on the vision track (section 4.2): from 3 classes to 13, then three rounds of added samples."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ostensive.errors import InputError
from ostensive.lab.datasets import Dataset, Item
from ostensive.lab.features import Features
from ostensive.lab.metrics import mean_class_accuracy, over_seeds
from ostensive.learning.protocols import predict
from ostensive.learning.registry import make_learner

SOURCE_CLASSES, CLASSES, ROUNDS = 3, 13, 3
LEARNERS = ("hil", "default", "slda", "nearest-mean")
MEASURES = ("all_classes", "taught_classes", "added_samples")


def eligible_classes(dataset: Dataset, images: int) -> list[str]:
    needed = _needed(images)
    labels = [
        label
        for label in dataset.classes
        if len(dataset.of_class(label, dataset.train)) >= needed
        and len(dataset.of_class(label, dataset.test))
    ]
    if len(labels) < CLASSES:
        raise InputError(
            f"{dataset.name} has {len(labels)} classes with {needed} training pictures and a test picture,"
            f" and {CLASSES} are needed: ask for fewer images"
        )
    return labels


def run_increments(
    dataset: Dataset,
    encode: Callable[[Sequence[Item]], Features],
    images: int,
    seeds: int,
    learners: Sequence[str] = LEARNERS,
) -> list[dict[str, Any]]:
    """The paper teaches 60 `images` a class, and adds a tenth of that in each round."""
    runs = []
    for seed in range(seeds):
        drawn = draw(dataset, images, seed)
        features = encode(drawn.items)
        runs += [increments(drawn, features, name, images, seed) for name in learners]
    return over_seeds(runs, MEASURES, by=["learner"])


def draw(dataset: Dataset, images: int, seed: int) -> Dataset:
    """The pictures of one run, in the order in which they are taught. Only these need encoding."""
    random = np.random.default_rng(seed)
    rows: list[int] = []
    for label in random.choice(eligible_classes(dataset, images), CLASSES, replace=False).tolist():
        rows += [*random.permutation(dataset.of_class(label, dataset.train))[: _needed(images)]]
        rows += [*dataset.of_class(label, dataset.test)]
    return Dataset(dataset.name, [dataset.items[row] for row in rows])


def increments(
    dataset: Dataset, features: Features, name: str, images: int, seed: int, **settings: Any
) -> dict[str, Any]:
    labels = list(dict.fromkeys(dataset.labels.tolist()))
    queues = {label: dataset.of_class(label, dataset.train) for label in labels}
    learner = make_learner(name, features.views, seed, **settings)

    def teach(rows: np.ndarray) -> None:
        learner.learn(features.vectors[rows], dataset.labels[rows].tolist(), dataset.episodes[rows].tolist())

    def accuracy(among: Sequence[str]) -> float:
        rows = np.concatenate([dataset.of_class(label, dataset.test) for label in among])
        return mean_class_accuracy(dataset.labels[rows], predict(learner, features.vectors[rows]))

    result: dict[str, Any] = {"learner": name} | {measure: [] for measure in MEASURES}
    for count in range(SOURCE_CLASSES, CLASSES + 1):
        teach(np.concatenate([queues[label][:images] for label in labels[len(learner.labels) : count]]))
        result["all_classes"].append(accuracy(labels))
        result["taught_classes"].append(accuracy(labels[:count]))
    result["added_samples"].append(accuracy(labels))
    for start in images + _added(images) * np.arange(ROUNDS):
        for label in labels:
            teach(queues[label][start : start + _added(images)])
        result["added_samples"].append(accuracy(labels))
    return result


def _added(images: int) -> int:
    return max(1, round(images / 10))


def _needed(images: int) -> int:
    return images + ROUNDS * _added(images)
