"""What watching gives back. Every interface shows these same fields."""

from dataclasses import dataclass
from typing import Literal, Protocol

from ostensive.agent.results import Recognition
from ostensive.media.frames import Box, Frame

EventType = Literal["appeared", "left", "action", "unknown"]


@dataclass(frozen=True)
class Sighting:
    """Something that is in view now."""

    kind: str
    label: str | None
    """None when it is unknown."""
    box: Box
    """In pixels of the frame."""
    novelty: float
    suggestion: str | None = None
    """The nearest taught label, when it is unknown."""

    @classmethod
    def of(cls, seen: Recognition, box: Box) -> "Sighting":
        suggestion = seen.candidates[0].label if seen.candidates and seen.label is None else None
        return cls(seen.kind, seen.label, box, seen.novelty, suggestion)

    def event(self, type: EventType, time: float, end: float | None = None) -> "Event":
        end = None if end is None else round(end, 3)
        return Event(
            type, round(time, 3), self.kind, self.label, self.box, self.novelty, self.suggestion, end
        )


@dataclass(frozen=True)
class Event:
    type: EventType
    time: float
    """When it began, in seconds from the first frame. It is reported a little later, once it is certain."""
    kind: str
    label: str | None
    """None for the type "unknown"."""
    box: Box
    novelty: float
    suggestion: str | None = None
    """The nearest taught label, for the type "unknown"."""
    end: float | None = None
    """When a movement ended."""
    clock: float | None = None
    """`time` as a Unix time, for a live source."""


class Tracker(Protocol):
    """Follows one kind through frames that all have a time."""

    @property
    def sightings(self) -> list[Sighting]: ...

    def push(self, frame: Frame) -> list[Event]: ...

    def look_again(self) -> None:
        """The memory has changed, so the same picture may now have another name."""

    def finish(self) -> list[Event]: ...


def whole(frame: Frame) -> Box:
    return Box(0, 0, *frame.size)


def time_of(frame: Frame) -> float:
    return frame.time or 0.0
