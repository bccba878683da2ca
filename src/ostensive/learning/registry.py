"""Learners and rejectors by name, for the agent and the lab alike."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any

from ostensive.errors import InputError, missing_extra
from ostensive.learning.protocols import Learner, Rejector
from ostensive.vectors import View

# Each factory is named as "module:attribute" below `ostensive.learning`, and imported on first use.
LEARNERS = {
    "default": "discriminant:Discriminant",
    "slda": "slda:StreamingLDA",
    "nearest-mean": "nearest_mean:NearestMean",
    "exstream": "deep.exstream:ExStream",
    "cbrs": "deep.replay:ClassBalancedReplay",
    "gss": "deep.replay:GradientReplay",
    "reservoir": "deep.replay:ReservoirReplay",
    "random": "deep.replay:RandomReplay",
    "lwf": "deep.lwf:LwF",
    "sslad": "deep.sslad:SSLAD",
    "fine-tune": "deep.fine_tune:FineTune",
    "odn": "odn:OpenDeepNetwork",
    "hil": "hil:HybridIncremental",
}

REJECTORS = {
    "default": "novelty:WhitenedCosine",
    "softmax": "rejectors:SoftmaxThreshold",
    "nearest": "rejectors:NearestNeighbour",
    "mahalanobis": "rejectors:Mahalanobis",
    "triplet": "rejectors:TripletThresholds",
}


def make_learner(name: str, views: Sequence[View], seed: int = 0, **settings: Any) -> Learner:
    return build(name, learner_factory(name), views, {"seed": seed}, settings)


def make_rejector(name: str, learner: Learner, views: Sequence[View], **settings: Any) -> Rejector:
    return build(name, rejector_factory(name), learner, {"views": views}, settings)


def learner_factory(name: str) -> Callable[..., Learner]:
    return _factory("learner", name, LEARNERS)


def rejector_factory(name: str) -> Callable[..., Rejector]:
    return _factory("rejector", name, REJECTORS)


def build(
    name: str,
    factory: Callable[..., Any],
    first: Any,
    offered: Mapping[str, Any],
    settings: Mapping[str, Any],
) -> Any:
    """Call a factory with all of `settings`, and with those of `offered` that it has a parameter for."""
    signature = inspect.signature(factory)
    arguments = {key: value for key, value in offered.items() if key in signature.parameters} | dict(settings)
    try:
        signature.bind(first, **arguments)
    except TypeError as error:
        known = ", ".join(list(signature.parameters)[1:]) or "none"
        raise InputError(f"{name}: {error} (its settings: {known})") from None
    return factory(first, **arguments)


def _factory(role: str, name: str, table: Mapping[str, str]) -> Callable[..., Any]:
    if name not in table:
        raise InputError(f"there is no {role} called {name!r}: choose from {', '.join(table)}")
    try:
        return resolve_name(f"ostensive.learning.{table[name]}")
    except ModuleNotFoundError as error:
        if error.name == "torch":
            raise missing_extra(f"The {role} {name!r}", "deep") from None
        raise
