"""Teach a camera by showing and telling."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ostensive.errors import InputError, LimitError, ModelError, NotFoundError, OstensiveError, StoreError

if TYPE_CHECKING:
    from ostensive.agent.agent import Agent
    from ostensive.agent.results import Question, Recognition
    from ostensive.agent.watching.events import Event, Sighting
    from ostensive.knowledge.facts import Fact, Reply
    from ostensive.media.frames import Box

# Imported on first use, so that `ostensive --help` does not wait for NumPy.
_HOMES = {
    "Agent": "agent.agent",
    "Box": "media.frames",
    "Event": "agent.watching.events",
    "Fact": "knowledge.facts",
    "Question": "agent.results",
    "Recognition": "agent.results",
    "Reply": "knowledge.facts",
    "Sighting": "agent.watching.events",
}

__all__ = [
    "Agent",
    "Box",
    "Event",
    "Fact",
    "InputError",
    "LimitError",
    "ModelError",
    "NotFoundError",
    "OstensiveError",
    "Question",
    "Recognition",
    "Reply",
    "Sighting",
    "StoreError",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'ostensive' has no attribute {name!r}")
    return getattr(import_module(f"ostensive.{_HOMES[name]}"), name)
