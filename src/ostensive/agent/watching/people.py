"""Follows the faces in view. Nothing of them is stored."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from ostensive.agent.sight import Sight
from ostensive.agent.watching.events import Event, Sighting, time_of
from ostensive.agent.watching.track import Track
from ostensive.media.frames import Box, Frame
from ostensive.perception.change import has_changed, is_cut, thumbnail
from ostensive.perception.face_models import Face
from ostensive.perception.windows import is_due

SEARCH_SECONDS = 0.13
# Describing a face costs many times what finding it does, so a settled name is checked less often.
CHECK_SECONDS = 1.0
MOST_FACES = 8


@dataclass
class _Person:
    box: Box
    track: Track = field(default_factory=Track)
    seen: Sighting | None = None
    checked_at: float | None = None
    is_assumed: bool = False


class FaceTracker:
    def __init__(self, sight: Sight) -> None:
        self._sight = sight
        self._people: list[_Person] = []
        self._searched: np.ndarray | None = None
        self._search_time: float | None = None
        self._time = 0.0
        self._is_afresh = True

    @property
    def sightings(self) -> list[Sighting]:
        return [person.track.shown for person in self._people if person.track.shown]

    def push(self, frame: Frame) -> list[Event]:
        if not is_due(time_of(frame), self._search_time, SEARCH_SECONDS):
            return []
        self._time = self._search_time = time_of(frame)
        small = thumbnail(frame)
        # A picture can come to rest between two checks, with another face where the last one was.
        if has_changed(self._searched, small) or any(person.is_assumed for person in self._people):
            self._is_afresh = self._searched is None or is_cut(self._searched, small)
            self._searched = small
            self._search(frame)
        events = []
        for person in self._people:
            # A head that turns away for a moment has not left.
            events += person.track.update(self._time, person.seen, looks_the_same=not self._is_afresh)
        self._people = [person for person in self._people if person.seen or person.track.shown]
        return events

    def look_again(self) -> None:
        self._searched = None

    def finish(self) -> list[Event]:
        return [event for person in self._people for event in person.track.end(self._time)]

    def _search(self, frame: Frame) -> None:
        missing = list(self._people)
        for face in self._sight.senses.faces.find(frame)[:MOST_FACES]:
            person = min(missing, key=lambda each: _distance(each.box, face.box), default=None)
            if person and _distance(person.box, face.box) < 1:
                missing = [each for each in missing if each is not person]
            else:
                self._people.append(person := _Person(face.box))
            self._follow(person, frame, face)
        for person in missing:
            person.seen, person.is_assumed = None, False

    def _follow(self, person: _Person, frame: Frame, face: Face) -> None:
        person.box = face.box
        is_settled = not (self._is_afresh or person.track.is_in_doubt)
        if person.seen and is_settled and not is_due(self._time, person.checked_at, CHECK_SECONDS):
            person.seen, person.is_assumed = replace(person.seen, box=face.box), True
            return
        faces = self._sight.senses.faces
        seen = self._sight.recognizer("face").recognize(faces.encode([faces.align(frame, face)]))
        # The nearest name of a stranger would only be a false accusation.
        person.seen = replace(Sighting.of(seen, face.box), suggestion=None)
        person.checked_at, person.is_assumed = self._time, False


def _distance(one: Box, other: Box) -> float:
    """Between the centres, in face heights."""
    across = one.left + one.right - other.left - other.right
    down = one.top + one.bottom - other.top - other.bottom
    return math.hypot(across, down) / (2 * max(one.bottom - one.top, 1))
