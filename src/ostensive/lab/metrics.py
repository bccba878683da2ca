"""Measures of a learner. Accuracies and areas are percentages."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from types import FunctionType, MethodType, ModuleType
from typing import Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike


class Spread(TypedDict):
    mean: float
    deviation: float


def spread(values: Iterable[float]) -> Spread:
    """The mean over seeds and the sample standard deviation, which is 0 for a single seed."""
    numbers = np.array(list(values))
    return {"mean": float(numbers.mean()), "deviation": float(numbers.std(ddof=min(1, len(numbers) - 1)))}


def over_seeds(
    runs: Iterable[Mapping[str, Any]], measures: Collection[str], by: Sequence[str]
) -> list[dict[str, Any]]:
    """One summary for all runs that agree in the keys `by`. A measure may be a number, a list or a dict."""
    alike = defaultdict(list)
    for run in runs:
        alike[tuple(run[key] for key in by)].append(run)
    return [
        dict(zip(by, values, strict=True))
        | {name: _spreads([run[name] for run in group]) for name in measures}
        for values, group in alike.items()
    ]


def _spreads(values: Sequence[Any]) -> Any:
    if isinstance(values[0], dict):
        return {key: _spreads([value[key] for value in values]) for key in values[0]}
    if isinstance(values[0], list):
        return [_spreads(point) for point in zip(*values, strict=True)]
    return spread(values)


def class_accuracies(truth: ArrayLike, predicted: ArrayLike) -> dict[str, float]:
    """The accuracy on each label of `truth`, in sorted order."""
    labels, columns = np.unique(np.asarray(truth), return_inverse=True)
    right = np.asarray(truth) == np.asarray(predicted)
    accuracies = 100 * np.bincount(columns, right) / np.bincount(columns)
    return dict(zip(labels.tolist(), accuracies.tolist(), strict=True))


def mean_class_accuracy(truth: ArrayLike, predicted: ArrayLike) -> float:
    return float(np.mean(list(class_accuracies(truth, predicted).values())))


def amca(accuracies: Sequence[Sequence[float]]) -> float:
    """Average mean class accuracy, from a row of class accuracies for each test point."""
    return float(np.mean(accuracies))


def forgetting(accuracies: Sequence[Sequence[float]]) -> float:
    """How far a class's last accuracy lies below its best, averaged over classes."""
    table = np.asarray(accuracies)
    return float((table.max(axis=0) - table[-1]).mean())


def auroc(is_unknown: ArrayLike, novelty: ArrayLike) -> float:
    """The chance that an unknown sighting is judged stranger than a known one."""
    from sklearn.metrics import roc_auc_score

    return 100 * float(roc_auc_score(is_unknown, novelty))


def bytes_held(learner: object) -> int:
    """The size of all NumPy arrays and PyTorch tensors that an object holds, however deep."""
    total = 0
    visited: set[int] = set()
    waiting: list[Any] = [learner]
    while waiting:
        value = waiting.pop()
        if id(value) in visited or isinstance(value, str | type | ModuleType | FunctionType | MethodType):
            continue
        visited.add(id(value))
        if isinstance(getattr(value, "nbytes", None), int):
            total += value.nbytes
        elif isinstance(value, dict):
            waiting.extend(value.values())
        elif isinstance(value, list | tuple | set | deque):
            waiting.extend(value)
        else:
            waiting.extend(getattr(value, "__dict__", {}).values())
    return total
