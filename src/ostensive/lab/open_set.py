"""How well a learner and a rejector tell things that were never taught from those that were."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ostensive.errors import InputError
from ostensive.lab import metrics, report
from ostensive.lab.datasets import Dataset
from ostensive.lab.encoders import OWN_VIEWS, EncoderRecipe
from ostensive.lab.grid import Cell, Progress, quiet, run_grid
from ostensive.lab.methods import Method, MethodLike
from ostensive.learning.protocols import Learner, Rejector
from ostensive.learning.registry import make_rejector, rejector_factory
from ostensive.vectors import Vectors, View

GROUPS_PER_CLASS = 5
RECALL = 0.9
MEASURES = {
    "auroc": "AUROC",
    "known_accuracy": "Accuracy on known",
    "known_kept": "Known kept",
    "unknown_rejected": "Unknown rejected",
}


def open_set_lessons(dataset: Dataset, seed: int, groups: int = GROUPS_PER_CLASS) -> list[np.ndarray]:
    """The rows of up to `groups` random training groups for each of a random half of the classes."""
    random = np.random.default_rng(seed)
    classes = np.intersect1d(dataset.labels[dataset.train], dataset.labels[dataset.test])
    if len(classes) < 2:
        raise InputError("an open set needs at least two classes that are in both splits")
    lessons = []
    for label in random.permutation(classes)[: len(classes) // 2]:
        of_class = dataset.groups(dataset.of_class(label, dataset.train))
        lessons += [of_class[number] for number in random.permutation(len(of_class))[:groups]]
    return lessons


def run_open_set(
    learner: Learner, rejector: Rejector, dataset: Dataset, vectors: Vectors, lessons: Sequence[np.ndarray]
) -> dict[str, float]:
    """Teach the lessons, then show the whole test split. The rejector sets its own threshold."""
    for rows in lessons:
        for student in learner, rejector:
            student.learn(vectors[rows], dataset.labels[rows].tolist(), dataset.episodes[rows].tolist())
    probes, truth = vectors[dataset.test], dataset.labels[dataset.test]
    scores = learner.scores(probes)
    novelty = rejector.novelty(probes, scores)
    known = np.isin(truth, learner.labels)
    rejected = novelty > rejector.threshold(RECALL)
    predicted = np.array(learner.labels)[scores.argmax(axis=1)]
    return {
        "auroc": metrics.auroc(~known, novelty),
        "known_accuracy": metrics.mean_class_accuracy(truth[known], predicted[known]),
        "known_kept": 100 * float(np.mean(~rejected[known])),
        "unknown_rejected": 100 * float(np.mean(rejected[~known])),
    }


def compare_on_open_set(
    dataset: Dataset,
    method: MethodLike = "default",
    rejectors: Sequence[str] = ("default",),
    *,
    features: Sequence[str] = (OWN_VIEWS,),
    seeds: int = 3,
    groups: int = GROUPS_PER_CLASS,
    side: int | None = None,
    device: str = "cpu",
    cluster: str | None = None,
    progress: Progress = quiet,
) -> dict[str, Any]:
    """Run one learner with each rejector on each kind of features, with seeds 0 to `seeds` - 1."""
    if min(seeds, groups) < 1:
        raise InputError("seeds and groups must each be at least 1")
    learner = Method.of(method)
    learner.check(device)
    for rejector in rejectors:
        rejector_factory(rejector)
    lessons = [open_set_lessons(dataset, seed, groups) for seed in range(seeds)]
    runs = []
    for source in features:
        recipe = EncoderRecipe(source, side, device)
        encoded = recipe.encode(dataset, cluster, progress)
        cells = [
            {"features": source, "method": learner.name, "rejector": rejector, "seed": seed}
            for rejector in rejectors
            for seed in range(seeds)
        ]
        experiment = partial(_run_cell, learner, dataset, encoded.vectors, encoded.views, lessons)
        runs += run_grid(experiment, cells, cluster=cluster, progress=progress)
    summary = metrics.over_seeds(runs, MEASURES, by=("features", "method", "rejector"))
    return {"dataset": dataset.name, "seeds": seeds, "groups": groups, "summary": summary, "runs": runs}


def _run_cell(
    method: Method,
    dataset: Dataset,
    vectors: Vectors,
    views: Sequence[View],
    lessons: list[list[np.ndarray]],
    cell: Cell,
) -> dict[str, float]:
    learner = method.make(views, seed=cell["seed"])
    rejector = make_rejector(cell["rejector"], learner, views)
    return run_open_set(learner, rejector, dataset, vectors, lessons[cell["seed"]])


def open_set_table(results: dict[str, Any]) -> tuple[list[str], list[list[Any]]]:
    columns = {"features": "Features", "method": "Learner", "rejector": "Rejector", **MEASURES}
    return list(columns.values()), [[row[key] for key in columns] for row in results["summary"]]


def write_open_set_report(results: dict[str, Any], folder: Path) -> Path:
    protocol = (
        f"Half of the classes are taught, with up to {results['groups']} groups each; the rest are unknown. "
        f"Mean and standard deviation over {results['seeds']} seeds, in percent. Kept and rejected are at "
        f"the threshold that the rejector sets by itself to keep {RECALL:.0%} of known sightings."
    )
    body = report.section("Known against unknown", protocol, report.table(*open_set_table(results)))
    return report.write_report(folder, f"Open set: {results['dataset']}", results, body)
