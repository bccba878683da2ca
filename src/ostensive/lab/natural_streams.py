"""The experiment of "On the challenges to learn from Natural Data Streams"."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ostensive.errors import InputError
from ostensive.lab import metrics
from ostensive.lab.datasets import Dataset
from ostensive.lab.encoders import OWN_VIEWS, PIXELS, EncoderRecipe
from ostensive.lab.grid import Cell, Progress, quiet, run_grid
from ostensive.lab.methods import Method, MethodLike
from ostensive.lab.streams import (
    DEFAULT_CONDITIONS,
    EXPERIENCE_SIZE,
    MACRO_EXPERIENCES,
    Stream,
    experiences,
    make_stream,
)
from ostensive.learning.protocols import Learner, predict
from ostensive.vectors import Vectors, View

CLOSED_FORM_METHODS = ("default", "slda", "nearest-mean")
GRADIENT_METHODS = ("exstream", "cbrs", "gss", "reservoir", "random", "lwf", "sslad", "fine-tune")
MEASURES = ("amca", "last", "forgetting", "update_ms", "test_ms", "memory_mb", "curve", "class_accuracy")


def run_stream(
    learner: Learner,
    dataset: Dataset,
    vectors: Vectors,
    stream: Stream,
    experience_size: int = EXPERIENCE_SIZE,
) -> dict[str, Any]:
    """Teach the stream once, and test on the whole test split after each macro-experience.

    Only a learner with a method `end_macro_experience` is told the boundaries.
    """
    test_vectors, truth = vectors[dataset.test], dataset.labels[dataset.test]
    accuracies, updates, tests = [], [], []
    for macro_experience in stream.macro_experiences:
        for rows in experiences(macro_experience, experience_size):
            experience = vectors[rows], dataset.labels[rows].tolist(), dataset.episodes[rows].tolist()
            start = time.perf_counter()
            learner.learn(*experience)
            updates.append(time.perf_counter() - start)
        if end_macro_experience := getattr(learner, "end_macro_experience", None):
            end_macro_experience()
        start = time.perf_counter()
        predicted = predict(learner, test_vectors) if len(learner.labels) else [""] * len(truth)
        tests.append(time.perf_counter() - start)
        by_class = metrics.class_accuracies(truth, predicted)
        accuracies.append(list(by_class.values()))
    curve = np.mean(accuracies, axis=1).tolist()
    return {
        "amca": metrics.amca(accuracies),
        "last": curve[-1],
        "forgetting": metrics.forgetting(accuracies),
        "update_ms": 1000 * float(np.mean(updates)),
        "test_ms": 1000 * float(np.mean(tests)),
        "memory_mb": metrics.bytes_held(learner) / 1e6,
        "curve": curve,
        "class_accuracy": by_class,
    }


def compare_on_streams(
    dataset: Dataset,
    methods: Sequence[MethodLike] = CLOSED_FORM_METHODS,
    *,
    features: Sequence[str] = (OWN_VIEWS,),
    conditions: Sequence[str] = DEFAULT_CONDITIONS,
    seeds: int = 3,
    end_to_end: bool = False,
    side: int | None = None,
    size: int | None = None,
    macro_experiences: int = MACRO_EXPERIENCES,
    experience_size: int = EXPERIENCE_SIZE,
    device: str = "cpu",
    folder: Path | None = None,
    cluster: str | None = None,
    progress: Progress = quiet,
) -> dict[str, Any]:
    """Run every method on every kind of features, under every condition, with seeds 0 to `seeds` - 1.

    `features` are "views" or timm models. With `end_to_end`, those models are trained instead of frozen.
    `side` is their input size in pixels. Runs of built-in methods are kept in `folder` and not repeated.
    """
    if min(len(methods), len(features), len(conditions), seeds, experience_size) < 1:
        raise InputError(
            "methods, features, conditions, seeds and the experience size must each be at least 1"
        )
    if end_to_end and OWN_VIEWS in features:
        raise InputError("training end to end needs a timm model as the features, such as resnet18.a1_in1k")
    chosen = _checked(methods, end_to_end, device)
    streams = {
        (condition, seed): make_stream(
            dataset, condition, seed, size=size, macro_experiences=macro_experiences
        )
        for condition in conditions
        for seed in range(seeds)
    }
    shape = size, macro_experiences, experience_size
    runs = []
    for source in dict.fromkeys(features):
        recipe = EncoderRecipe(PIXELS if end_to_end else source, side, device)
        encoded = recipe.encode(dataset, cluster, progress)
        offered = {"device": device} | ({"backbone": source} if end_to_end else {})
        bench = _Bench(dataset, encoded.vectors, encoded.views, streams, chosen, offered, experience_size)
        name = f"{source}, end to end" if end_to_end else source
        cells = [
            {"features": name, "method": method.name, "condition": condition, "seed": seed, **method.recipe}
            for method in chosen.values()
            for condition, seed in streams
        ]
        runs += run_grid(
            partial(_run_cell, bench),
            cells,
            folder=folder,
            context=[encoded.fingerprint, dataset.fingerprint, offered, shape],
            keep=lambda cell: chosen[cell["method"]].is_built_in,
            cluster=cluster,
            progress=progress,
        )
    return {
        "dataset": dataset.name,
        "classes": dataset.classes,
        "test_items": len(dataset.test),
        "seeds": seeds,
        "experience_size": experience_size,
        "class_mix": {condition: _class_mix(dataset, streams[condition, 0]) for condition in conditions},
        "summary": metrics.over_seeds(runs, MEASURES, by=("features", "method", "condition")),
        "runs": runs,
    }


@dataclass(frozen=True)
class _Bench:
    """All that the cells of one grid share."""

    dataset: Dataset
    vectors: Vectors
    views: Sequence[View]
    streams: dict[tuple[str, int], Stream]
    methods: dict[str, Method]
    offered: dict[str, str]
    experience_size: int


def _run_cell(bench: _Bench, cell: Cell) -> dict[str, Any]:
    learner = bench.methods[cell["method"]].make(bench.views, seed=cell["seed"], **bench.offered)
    stream = bench.streams[cell["condition"], cell["seed"]]
    return run_stream(learner, bench.dataset, bench.vectors, stream, bench.experience_size)


def _checked(methods: Sequence[MethodLike], end_to_end: bool, device: str) -> dict[str, Method]:
    """The methods by name. Faults are refused before any encoding, which can take hours."""
    by_name: dict[str, Method] = {}
    for method in map(Method.of, methods):
        if by_name.setdefault(method.name, method) != method:
            raise InputError(f"two methods are called {method.name}: name them with Method(name, factory)")
        if end_to_end and not method.trains_backbones:
            raise InputError(f"{method.name} is not trained by gradient, so it cannot run end to end")
        method.check(device)
    return by_name


def _class_mix(dataset: Dataset, stream: Stream) -> list[list[int]]:
    """Items of each class in each macro-experience."""
    columns = (np.searchsorted(dataset.classes, dataset.labels[rows]) for rows in stream.macro_experiences)
    return [np.bincount(part, minlength=len(dataset.classes)).tolist() for part in columns]
