"""The experiments of the ODN paper, for the agent's default method and for ODN itself."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ostensive.errors import InputError
from ostensive.lab.datasets import Dataset
from ostensive.lab.features import Features
from ostensive.lab.grid import Cell, Progress, quiet, run_grid
from ostensive.lab.metrics import over_seeds
from ostensive.lab.odn_teaching import END_TO_END, Method, Pupil, World, detection, teach
from ostensive.learning.odn import INITIALISATIONS

PAPER_ANSWERS = 5.39
PARTS = ("teaching", "detection", "ablation", "openness")
DEFAULT, ONE_CLIP, ODN = "Default", "Default, one clip an answer", "ODN"
AGENT_METHODS = {
    DEFAULT: Method(),
    ONE_CLIP: Method(asks="typical"),
    "Default, unknown clips only": Method(doubts=False),
}
REJECTORS = ("default", "softmax", "nearest", "mahalanobis", "triplet")
PAPER_GATHER = 5
TUNING_SEEDS = 3

UNTUNED_ODN = Method(
    "odn",
    {"rate": 3.0, "steps": 30, "first_steps": 150, "alpha": 0.5, "beta": 0.5},
    "triplet",
    {"epsilon": 0.75, "rho": 0.75},
    recall=None,
    asks="next",
)
RATES = [{"rate": rate} for rate in (0.3, 1.0, 3.0, 10.0, 30.0)]
# What the paper leaves open, searched one line at a time.
SEARCH: list[list[dict[str, Any]]] = [
    RATES,
    [{"gather": gather} for gather in (1, 3, PAPER_GATHER)],
    [{"asks": asks} for asks in ("next", "strangest")],
    [{"epsilon": epsilon, "rho": rho} for epsilon in (0.5, 0.75, 0.95) for rho in (0.4, 0.75)],
    [{"first_steps": steps} for steps in (50, 150, 400)],
    [{"steps": steps} for steps in (10, 30, 60)],
    [{"alpha": 1 - beta, "beta": beta} for beta in (0.25, 0.5, 0.75)],
    RATES,
]
TEACHING_MEASURES = (
    "answers",
    "answers_per_class",
    "answers_about_known",
    "clips_named",
    "clips_misnamed",
    "classes_added",
    "accuracy",
    "by_answers",
    "by_classes_added",
)

Summaries = list[dict[str, Any]]


@dataclass(frozen=True)
class Bench:
    """A data set with its features, and how to run experiments on it."""

    dataset: Dataset
    features: Features
    seeds: int = 5
    answers_per_class: float = PAPER_ANSWERS
    mixed_in: float = 0.0
    folder: Path | None = None
    cluster: str | None = None
    progress: Progress = quiet

    def run(
        self, experiment: Callable[..., Mapping[str, Any]], methods: Mapping[str, Method], **cell: Any
    ) -> list[dict[str, Any]]:
        shared = {"answers_allowed": self.answers_per_class, "mixed_in": self.mixed_in, **cell}
        cells = [
            {"name": name, "method": asdict(method), "seed": seed, **shared}
            for name, method in methods.items()
            for seed in range(self.seeds)
        ]
        return run_grid(
            partial(experiment, self.dataset, self.features),
            cells,
            folder=self.folder,
            context=[experiment.__name__, self.features.fingerprint, self.dataset.fingerprint],
            cluster=self.cluster,
            progress=self.progress,
        )


def run_odn(bench: Bench, parts: Collection[str] = PARTS, tuned: bool = True) -> dict[str, Any]:
    """All results, made of JSON's types."""
    check_parts(parts)
    odn = tune(bench, UNTUNED_ODN, SEARCH) if tuned else UNTUNED_ODN
    results: dict[str, Any] = {
        "dataset": bench.dataset.name,
        "seeds": bench.seeds,
        "answers_per_class": bench.answers_per_class,
        "mixed_in": bench.mixed_in,
        "odn": asdict(odn) | {"tuned": tuned},
    }
    if "teaching" in parts:
        results["teaching"] = teaching(bench, AGENT_METHODS | {ODN: odn})
    if "detection" in parts:
        results["detection"] = rejection(bench, odn)
    if "ablation" in parts:
        results["ablation"] = ablation(bench, odn, tuned)
    if "openness" in parts:
        results["openness"] = openness(bench, {DEFAULT: Method(), ODN: odn})
    return results


def check_parts(parts: Collection[str]) -> None:
    if strange := [part for part in parts if part not in PARTS]:
        raise InputError(f"there is no part {strange[0]!r}: choose from {', '.join(PARTS)}")


def end_to_end_method(backbone: str, device: str = "cpu") -> Method:
    settings = {"backbone": backbone, "device": device}
    return replace(UNTUNED_ODN, learner=END_TO_END, settings=settings, gather=PAPER_GATHER)


def tune(bench: Bench, method: Method, search: Sequence[Sequence[Mapping[str, Any]]]) -> Method:
    """The settings that end the protocol best on held-out training groups. The test split takes no part."""
    seeds = min(TUNING_SEEDS, bench.seeds)
    bench = replace(bench, dataset=bench.dataset.validation(), seeds=seeds)
    for line in search:
        candidates = [changed(method, **change) for change in line]
        accuracies = [
            np.mean([run["accuracy"]["all"] for run in bench.run(_teaching, {"tuning": candidate})])
            for candidate in candidates
        ]
        method = candidates[int(np.argmax(accuracies))]
    return method


def changed(method: Method, **changes: Any) -> Method:
    """The method with settings of its own, of its rejector, or else of its learner replaced."""
    own = {name: changes.pop(name) for name in ("gather", "asks") if name in changes}
    thresholds = {name: changes.pop(name) for name in method.rejector_settings if name in changes}
    return replace(
        method,
        settings={**method.settings, **changes},
        rejector_settings={**method.rejector_settings, **thresholds},
        **own,
    )


def teaching(bench: Bench, methods: Mapping[str, Method]) -> Summaries:
    """The main protocol, each method beside its own training with all labels."""
    runs = bench.run(_teaching, methods)
    closed = over_seeds(bench.run(_closed_set, methods), ["by_class", "accuracy"], by=["name"])
    summaries = over_seeds(runs, TEACHING_MEASURES, by=["name"])
    for summary, closed_set in zip(summaries, closed, strict=True):
        own = [run for run in runs if run["name"] == summary["name"]]
        summary["closed_set"] = closed_set["accuracy"]
        summary["by_class"] = {
            label: {
                "closed_set": accuracy["mean"],
                "known": _mean([run["by_class"][label] for run in own if label not in run["new"]]),
                "new": _mean([run["by_class"][label] for run in own if label in run["new"]]),
            }
            for label, accuracy in closed_set["by_class"].items()
            if label in own[0]["by_class"]
        }
    return summaries


def rejection(bench: Bench, odn: Method) -> Summaries:
    methods = {f"Default learner, {name} rejector": Method(rejector=name) for name in REJECTORS}
    methods["ODN, triplets as in the paper"] = odn
    methods["ODN, triplets from held-out episodes"] = replace(odn, recall=Method.recall)
    methods["ODN, softmax rejector"] = Method("odn", odn.settings, "softmax")
    measures = "auroc", "false_positives_at_95", "open_set_accuracy", "known_kept", "new_rejected"
    return over_seeds(bench.run(_detection, methods), measures, by=["name"])


def ablation(bench: Bench, odn: Method, tuned: bool) -> Summaries:
    """Classes are added with five clips each, as in the paper, and each variant gets its own best rate."""
    methods = {}
    for initialisation in INITIALISATIONS:
        for allometry in False, True:
            method = changed(odn, initialisation=initialisation, allometry=allometry, gather=PAPER_GATHER)
            name = initialisation.capitalize() + " + allometry" * allometry
            methods[name] = tune(bench, method, [RATES]) if tuned else method
    summaries = over_seeds(bench.run(_teaching, methods), TEACHING_MEASURES, by=["name"])
    return [summary | {"rate": methods[summary["name"]].settings["rate"]} for summary in summaries]


def openness(bench: Bench, methods: Mapping[str, Method]) -> Summaries:
    """The known half stays, and ever more of the other classes join the world."""
    most = len(World.of(bench.dataset, 0).new)
    counts = np.unique(np.linspace(1, most, 4).round()).astype(int).tolist()
    runs = [run for count in counts[:-1] for run in bench.run(_teaching, methods, new_classes=count)]
    runs += [run | {"new_classes": most} for run in bench.run(_teaching, methods)]
    return over_seeds(runs, ["accuracy"], by=["name", "new_classes"])


def _begin(dataset: Dataset, features: Features, cell: Cell) -> tuple[Pupil, World]:
    world = World.of(dataset, cell["seed"], cell.get("new_classes"), cell["mixed_in"])
    return Pupil(dataset, features, Method(**cell["method"]), cell["seed"], world.taught), world


def _teaching(dataset: Dataset, features: Features, cell: Cell) -> dict[str, Any]:
    pupil, world = _begin(dataset, features, cell)
    return teach(pupil, world, int(cell["answers_allowed"] * len(world.new))) | {"new": world.new}


def _detection(dataset: Dataset, features: Features, cell: Cell) -> dict[str, float]:
    return detection(*_begin(dataset, features, cell))


def _closed_set(dataset: Dataset, features: Features, cell: Cell) -> dict[str, Any]:
    pupil = Pupil(dataset, features, Method(**cell["method"]), cell["seed"], dataset.train)
    by_class = pupil.accuracies(World.of(dataset, 0).test)
    return {"by_class": by_class, "accuracy": _mean(list(by_class.values()))}


def _mean(values: Sequence[float]) -> float | None:
    return float(np.mean(values)) if values else None
