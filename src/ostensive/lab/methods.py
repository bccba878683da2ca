"""A learner with its settings, as the lab names and makes it."""

import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any

from ostensive.errors import InputError
from ostensive.learning.protocols import Learner
from ostensive.learning.registry import build, learner_factory
from ostensive.vectors import View

# A step through a whole network costs thousands of times a head's, so there are fewer and smaller ones.
END_TO_END_SETTINGS = {"steps": 2, "replay": 10}


@dataclass(frozen=True)
class Method:
    name: str
    """What reports call it."""
    factory: Callable[..., Learner]
    """Called with the views, the settings, and `seed` if it has that parameter."""
    settings: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, method: "MethodLike") -> "Method":
        """From a factory, or from text such as "slda", "cbrs,memory=500" or "my_module:MyLearner"."""
        if isinstance(method, Method):
            return method
        if not isinstance(method, str):
            return cls(getattr(method, "__name__", type(method).__name__), method)
        name, *settings = (part.strip() for part in method.split(","))
        factory = _import(name) if ":" in name else learner_factory(name)
        return cls(method, factory, dict(map(_setting, settings)))

    @property
    def recipe(self) -> dict[str, Any]:
        """What the name stands for, as results record it."""
        return {
            "learner": getattr(self.factory, "__name__", self.name),
            "settings": repr(dict(self.settings)),
        }

    @property
    def is_built_in(self) -> bool:
        return getattr(self.factory, "__module__", "").startswith("ostensive.")

    @property
    def trains_backbones(self) -> bool:
        return "backbone" in inspect.signature(self.factory).parameters

    def check(self, device: str) -> None:
        """Find a built-in method's bad settings now, rather than after hours of encoding."""
        if self.is_built_in:
            try:
                self.make([View("probe", 8)], device=device)
            except TypeError as error:
                raise InputError(f"{self.name}: a setting has the wrong type ({error})") from None

    def make(self, views: Sequence[View], **offered: Any) -> Learner:
        if self.is_built_in and "backbone" in offered:
            offered |= END_TO_END_SETTINGS
        return build(self.name, self.factory, views, offered, self.settings)


MethodLike = Method | str | Callable[..., Learner]


def _import(name: str) -> Callable[..., Learner]:
    try:
        factory = resolve_name(name)
    except (AttributeError, ImportError, ValueError) as error:
        raise InputError(f"cannot import the learner {name}: {error}") from None
    if not callable(factory):
        raise InputError(f"{name} is not a class or function that makes a learner")
    return factory


def _setting(text: str) -> tuple[str, Any]:
    key, equals, value = (part.strip() for part in text.partition("="))
    if not equals:
        raise InputError(f"write a method's setting as name=value, not {text!r}")
    try:
        return key, json.loads(value.lower())
    except ValueError:
        return key, value
