"""Orders in which a learner meets a data set's training split."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ostensive.errors import InputError
from ostensive.lab.datasets import Dataset

MACRO_EXPERIENCES = 6
EXPERIENCE_SIZE = 10
# Below 1, a class gathers in a few macro-experiences and is missing from some.
ZIPF_CONCENTRATION = 0.5
SMALLEST_CLASS_SHARE = 0.1
INTERLEAVED_GROUPS = 3

CONDITIONS = {
    "plain": "all training groups in random order",
    "shuffled": "shuffled, balanced",
    "shuffled-within": "shuffled within each macro-experience, balanced",
    "ordered": "in time order, balanced",
    "zipf": "in time order, unbalanced by Zipf's law",
    "missing": "in time order, classes missing, groups interleaved",
    "recorded": "all training items as listed",
}
# The paper's three, and a control that differs from "ordered" in order alone at every test.
DEFAULT_CONDITIONS = ("shuffled", "shuffled-within", "ordered", "zipf")


@dataclass(frozen=True)
class Stream:
    macro_experiences: list[np.ndarray]
    """Row numbers of the data set. The learner is tested after each of these, but is not told of them."""

    def __len__(self) -> int:
        return sum(map(len, self.macro_experiences))


def experiences(rows: np.ndarray, size: int = EXPERIENCE_SIZE) -> Iterator[np.ndarray]:
    """The small batches in which a learner gets a macro-experience."""
    return (rows[start : start + size] for start in range(0, len(rows), size))


def make_stream(
    dataset: Dataset,
    condition: str,
    seed: int = 0,
    *,
    size: int | None = None,
    macro_experiences: int = MACRO_EXPERIENCES,
) -> Stream:
    """A stream under one of `CONDITIONS`.

    All but "plain" and "recorded" hold `size` items, by default `equal_size(dataset)`. A data set that was
    recorded in sessions brings its own macro-experiences, which only "plain" ignores.
    """
    if condition not in CONDITIONS:
        raise InputError(f"there is no condition called {condition!r}: choose from {', '.join(CONDITIONS)}")
    random = np.random.default_rng(seed)
    sessions = _sessions(dataset)
    groups = dataset.groups(dataset.train)
    if not 1 <= macro_experiences <= len(groups) and (condition == "plain" or not sessions):
        raise InputError(
            f"cannot cut {len(groups)} training groups into {macro_experiences} macro-experiences"
        )
    if condition == "plain":
        parts = np.array_split(random.permutation(len(groups)), macro_experiences)
        return Stream([np.concatenate([groups[number] for number in part]) for part in parts])
    if condition == "recorded":
        return Stream(sessions or np.array_split(dataset.train, macro_experiences))

    parts = _draw(dataset, condition, size or equal_size(dataset), sessions, macro_experiences, random)
    if condition == "shuffled":
        return Stream(np.array_split(random.permutation(np.concatenate(parts)), len(parts)))
    if condition == "shuffled-within":
        return Stream([random.permutation(part) for part in parts])
    at_once = INTERLEAVED_GROUPS if condition == "missing" else 1
    return Stream([_interleave(dataset.groups(part), at_once, random) for part in parts])


def equal_size(dataset: Dataset) -> int:
    """The largest size that can be balanced and still leaves two thirds of the data to unbalance it with."""
    counts = np.unique(dataset.labels[dataset.train], return_counts=True)[1]
    return len(counts) * max(1, int(min(counts.min(), counts.mean() / 3)))


def _sessions(dataset: Dataset) -> list[np.ndarray]:
    names = np.array([dataset.items[row].macro or "" for row in dataset.train])
    return [dataset.train[names == name] for name in dict.fromkeys(names.tolist()) if name]


def _draw(
    dataset: Dataset, condition: str, size: int, sessions: list[np.ndarray], count: int, random: Generator
) -> list[np.ndarray]:
    """The rows of each macro-experience, with the class mix that the condition calls for."""
    classes = np.unique(dataset.labels[dataset.train])
    # pools[class][session] is drawn from the front. Without sessions, all macro-experiences share one pool.
    pools = [
        [
            _shuffle_groups(dataset, dataset.of_class(label, rows), random)
            for rows in sessions or [dataset.train]
        ]
        for label in classes
    ]
    held = np.array([[len(pool) for pool in of_class] for of_class in pools])
    available = held.sum(axis=1)
    shares, mixes = _RECIPES[condition](available, len(sessions) or count, random)

    room = held * (mixes > 0)
    class_room = np.minimum(room.sum(axis=1), available)
    if not len(classes) <= size <= class_room.sum():
        raise InputError(
            f"a {condition} stream of this data holds {len(classes)} to {class_room.sum()} items"
        )
    first = np.minimum(class_room, 1)
    totals = first + _apportion(size - first.sum(), shares, class_room - first, random)

    taken = []
    for of_class, total, mix, limits in zip(pools, totals, mixes, room, strict=True):
        counts = _apportion(total, mix, limits, random)
        if sessions:
            taken.append([pool[:count] for pool, count in zip(of_class, counts, strict=True)])
        else:
            taken.append(np.split(of_class[0][:total], np.cumsum(counts)[:-1]))
    return [np.concatenate(part) for part in zip(*taken, strict=True)]


def _balanced(available: np.ndarray, parts: int, random: Generator) -> tuple[np.ndarray, np.ndarray]:
    return np.ones(len(available)), np.ones((len(available), parts))


def _zipf(available: np.ndarray, parts: int, random: Generator) -> tuple[np.ndarray, np.ndarray]:
    """The class of rank r gets a share of 1 / r, spread unevenly. The classes with most data rank first."""
    ranks = 1 + np.lexsort((random.random(len(available)), -available)).argsort()
    return 1 / ranks, random.dirichlet(np.full(parts, ZIPF_CONCENTRATION), len(available)) + 1e-9


def _missing(available: np.ndarray, parts: int, random: Generator) -> tuple[np.ndarray, np.ndarray]:
    """Each class has one share throughout, and is absent from a third of the macro-experiences."""
    present = np.tile(np.arange(parts) >= parts // 3, (len(available), 1))
    return random.uniform(SMALLEST_CLASS_SHARE, 1, len(available)), random.permuted(present, axis=1)


# A recipe gives each class's share of the stream, and its weight in each macro-experience.
_RECIPES: dict[str, Callable[[np.ndarray, int, Generator], tuple[np.ndarray, np.ndarray]]] = {
    "shuffled": _balanced,
    "shuffled-within": _balanced,
    "ordered": _balanced,
    "zipf": _zipf,
    "missing": _missing,
}


def _apportion(total: int, weights: np.ndarray, limits: np.ndarray, random: Generator) -> np.ndarray:
    """Whole shares of `total`, in proportion to `weights` as far as `limits` allow (Sainte-Laguë)."""
    owners = np.repeat(np.arange(len(weights)), limits)
    seats = np.concatenate([np.arange(limit) for limit in limits])
    claims = np.lexsort((random.random(len(owners)), (seats + 0.5) / weights[owners]))
    return np.bincount(owners[claims[:total]], minlength=len(weights))


def _shuffle_groups(dataset: Dataset, rows: np.ndarray, random: Generator) -> np.ndarray:
    return _interleave(dataset.groups(rows), 1, random)


def _interleave(groups: list[np.ndarray], at_once: int, random: Generator) -> np.ndarray:
    """The groups in random order with `at_once` of them running together. Each keeps its own order."""
    waiting = [groups[number][::-1].tolist() for number in random.permutation(len(groups))]
    running: list[list[int]] = []
    rows = []
    while waiting or running:
        while waiting and len(running) < at_once:
            running.append(waiting.pop())
        turn = random.integers(len(running)) if at_once > 1 else 0
        rows.append(running[turn].pop())
        if not running[turn]:
            del running[turn]
    return np.array(rows, dtype=np.int64)
