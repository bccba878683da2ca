"""The teacher loop: a pupil sorts out what it does not know, and a simulated teacher answers its questions."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ostensive.errors import InputError
from ostensive.lab.datasets import Dataset
from ostensive.lab.features import Features
from ostensive.lab.metrics import auroc, class_accuracies
from ostensive.learning.grouping import SURE_RECALL, group_sightings, is_question
from ostensive.learning.protocols import Learner, predict
from ostensive.learning.registry import make_learner, make_rejector
from ostensive.learning.rejectors import TripletThresholds

# How many clips of a group the teacher looks at before answering.
SHOWN = 4
END_TO_END = "odn-end-to-end"


@dataclass(frozen=True)
class Method:
    """The defaults are the agent's."""

    learner: str = "default"
    settings: Mapping[str, Any] = field(default_factory=dict)
    rejector: str = "default"
    rejector_settings: Mapping[str, Any] = field(default_factory=dict)
    recall: float | None = 0.9
    """None applies the triplet thresholds as the paper states them."""
    asks: str = "group"
    """The agent's first group, that group's most typical clip, the strangest clip, or the next clip."""
    doubts: bool = True
    """Whether groups take in doubtful clips too, or unknown ones only."""
    gather: int = 1
    """How many named clips of a class to wait for before learning them."""


@dataclass(frozen=True)
class World:
    """Half of the classes are known from the start. The training clips of the others wait without labels."""

    known: list[str]
    new: list[str]
    taught: np.ndarray
    waiting: np.ndarray
    test: np.ndarray

    @classmethod
    def of(
        cls, dataset: Dataset, seed: int, new_classes: int | None = None, mixed_in: float = 0.0
    ) -> "World":
        """`mixed_in` is the share of the known classes' groups that also wait, where they can waste answers."""
        classes = sorted(set(dataset.labels[dataset.train]) & set(dataset.labels[dataset.test]))
        if len(classes) < 4:
            raise InputError(f"{dataset.name} needs four classes or more that are in both of its splits")
        random = np.random.default_rng(seed)
        order, half = random.permutation(classes).tolist(), len(classes) // 2
        known, new = order[:half], order[half:][:new_classes]
        taught = []
        for label in known:
            groups = dataset.groups(dataset.of_class(label, dataset.train))
            taught += [
                groups[index] for index in random.permutation(len(groups))[int(mixed_in * len(groups)) :]
            ]
        rows = np.sort(np.concatenate(taught))
        in_world = np.isin(dataset.labels, known + new)
        waiting = np.setdiff1d(dataset.train[in_world[dataset.train]], rows)
        return cls(known, new, rows, random.permutation(waiting), dataset.test[in_world[dataset.test]])


class Pupil:
    """A learner and its rejector, addressed by the data set's rows."""

    def __init__(
        self, dataset: Dataset, features: Features, method: Method, seed: int, rows: np.ndarray
    ) -> None:
        self.dataset, self.features, self.method, self.seed = dataset, features, method, seed
        self.learner = self._blank_learner()
        reads_scores = method.rejector in ("softmax", "triplet")
        settings = {
            **method.rejector_settings,
            **({"make_learner": self._blank_learner} if reads_scores else {}),
        }
        self.rejector = make_rejector(method.rejector, self.learner, features.views, **settings)
        self._learn(rows, dataset.labels[rows].tolist(), dataset.episodes[rows].tolist())

    def learn(self, rows: Sequence[int], label: str) -> None:
        """As in the agent, each named sighting is an episode of its own."""
        self._learn(np.array(rows), [label] * len(rows), [-1 - row for row in rows])

    def novelty(self, rows: np.ndarray) -> np.ndarray:
        vectors = self.features.vectors[rows]
        return self.rejector.novelty(vectors, self.learner.scores(vectors))

    @property
    def threshold(self) -> float:
        recall = self.method.recall
        return TripletThresholds.PRIOR_THRESHOLD if recall is None else self.rejector.threshold(recall)

    def question(self, waiting: np.ndarray) -> list[int]:
        """The clips to ask about next; none when there is no question left."""
        novelty = self.novelty(waiting) if len(waiting) else np.empty(0)
        is_unknown = novelty > self.threshold
        if self.method.asks == "next":
            return waiting[is_unknown][:1].tolist()
        if self.method.asks == "strangest":
            return [int(waiting[novelty.argmax()])] if is_unknown.any() else []
        is_open = is_unknown | (novelty > self.rejector.threshold(SURE_RECALL)) & self.method.doubts
        rows, is_unknown = waiting[is_open], is_unknown[is_open]
        groups = group_sightings(self.features.vectors[rows], self.features.views, self.learner)
        group = next((group for group in groups if is_question(is_unknown[group].tolist())), [])
        return rows[group if self.method.asks == "group" else group[:1]].tolist()

    def accuracies(self, rows: np.ndarray) -> dict[str, float]:
        """Of the best guess. A class that has not been added counts as wrong."""
        return class_accuracies(self.dataset.labels[rows], predict(self.learner, self.features.vectors[rows]))

    def _blank_learner(self) -> Learner:
        if self.method.learner == END_TO_END:
            from ostensive.learning.deep.odn import EndToEndODN

            return EndToEndODN(self.features.views, seed=self.seed, **self.method.settings)
        return make_learner(self.method.learner, self.features.views, self.seed, **self.method.settings)

    def _learn(self, rows: np.ndarray, labels: list[str], episodes: list[int]) -> None:
        for part in self.learner, self.rejector:
            part.learn(self.features.vectors[rows], labels, episodes)


def teacher_answer(truth: Sequence[str]) -> tuple[str, list[int]]:
    """One name, and the places in the group that get it, decided from the first few clips alone.

    If those agree, the whole group gets their name, unseen strays and all. If not, only the shown clips of
    the commonest class get it.
    """
    shown = list(truth[:SHOWN])
    label, count = Counter(shown).most_common(1)[0]
    if count == len(shown):
        return label, list(range(len(truth)))
    return label, [place for place, seen in enumerate(shown) if seen == label]


def teach(pupil: Pupil, world: World, budget: int) -> dict[str, Any]:
    """Ask until the answers are spent or nothing seems unknown. Every answer counts, whatever it names."""
    truth, waiting = pupil.dataset.labels, world.waiting
    gathered: dict[str, list[int]] = defaultdict(list)
    tally = dict.fromkeys(["answers", "answers_about_known", "clips_named", "clips_misnamed"], 0)
    accuracies = pupil.accuracies(world.test)
    by_answers, by_classes = {0: accuracies}, {0: accuracies}

    def add(label: str) -> None:
        nonlocal accuracies
        pupil.learn(gathered.pop(label), label)
        accuracies = by_classes[len(pupil.learner.labels) - len(world.known)] = pupil.accuracies(world.test)

    while tally["answers"] < budget and (group := pupil.question(waiting)):
        label, places = teacher_answer(truth[group].tolist())
        named = [group[place] for place in places]
        waiting = waiting[~np.isin(waiting, named)]
        tally["answers"] += 1
        tally["answers_about_known"] += label in world.known
        tally["clips_named"] += len(named)
        tally["clips_misnamed"] += int((truth[named] != label).sum())
        gathered[label] += named
        if len(gathered[label]) >= pupil.method.gather:
            add(label)
        by_answers[tally["answers"]] = accuracies
    for label in list(gathered):
        add(label)
    by_answers[tally["answers"]] = accuracies

    def curve(points: Mapping[int, Mapping[str, float]], last: int, labels: Sequence[str]) -> list[float]:
        steps = (points.get(step, accuracies) for step in range(last + 1))
        return [float(np.mean([step[label] for label in labels])) for step in steps]

    parts = {"all": world.known + world.new, "known": world.known, "new": world.new}
    curves = {name: curve(by_classes, len(world.new), labels) for name, labels in parts.items()}
    return tally | {
        "answers_per_class": tally["answers"] / len(world.new),
        "classes_added": max(by_classes),
        "accuracy": {name: points[-1] for name, points in curves.items()},
        "by_class": accuracies,
        "by_answers": curve(by_answers, budget, parts["all"]),
        "by_classes_added": curves,
    }


def detection(pupil: Pupil, world: World) -> dict[str, float]:
    """How well the test clips of the new classes are told from the known ones, before any answer."""
    truth, novelty = pupil.dataset.labels[world.test], pupil.novelty(world.test)
    is_new, rejected = np.isin(truth, world.new), novelty > pupil.threshold
    guesses = np.array(predict(pupil.learner, pupil.features.vectors[world.test]))
    keeping_95 = np.quantile(novelty[~is_new], 0.95, method="higher")
    return {
        "auroc": auroc(is_new, novelty),
        "false_positives_at_95": 100 * float((novelty[is_new] <= keeping_95).mean()),
        "open_set_accuracy": 100 * float(np.where(is_new, rejected, ~rejected & (guesses == truth)).mean()),
        "known_kept": 100 * float((~rejected[~is_new]).mean()),
        "new_rejected": 100 * float(rejected[is_new].mean()),
    }
