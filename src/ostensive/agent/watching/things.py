"""Follows the objects in view: the scene or what is held up in it, and each thing that was put down."""

from dataclasses import dataclass

import numpy as np

from ostensive.agent.sight import Sight
from ostensive.agent.watching.events import Event, Sighting, time_of
from ostensive.agent.watching.keeping import Keeper
from ostensive.agent.watching.thing import Thing
from ostensive.agent.watching.track import NAMING_SECONDS
from ostensive.media.frames import Frame
from ostensive.perception.backdrop import Backdrop
from ostensive.perception.change import box_around, changes, has_changed, is_blank, is_cut, thumbnail
from ostensive.perception.windows import is_due

# Between looks at a scene that moves but keeps its name.
LOOK_SECONDS = 0.16
REST_SECONDS = 0.06
MOST_SPOTS = 8
# The share of a thing's pixels that may change, as under a shadow, while it still counts as untouched.
UNTOUCHED = 0.2


@dataclass(eq=False)
class _Spot:
    thing: Thing
    mask: np.ndarray
    small: np.ndarray
    is_gone: bool = False


class ThingTracker:
    def __init__(self, sight: Sight, keeper: Keeper | None) -> None:
        self._sight = sight
        self._keeper = keeper
        self._scene = Thing(sight, keeper)
        self._spots: list[_Spot] = []
        self._backdrop: Backdrop | None = None
        self._bare_label: str | None = None
        self._looked_at: np.ndarray | None = None
        self._look_time: float | None = None
        self._is_at_rest = False
        self._named: set[str | None] = set()
        self._time = 0.0

    @property
    def sightings(self) -> list[Sighting]:
        shown = [
            spot.thing.track.shown for spot in self._spots if spot.thing.label or not self._is_named_anew
        ]
        if self._has_own_name or not (self._scene.label or self._is_scene_explained):
            shown.insert(0, self._scene.track.shown)
        return [sighting for sighting in shown if sighting]

    def push(self, frame: Frame) -> list[Event]:
        self._time, small = time_of(frame), thumbnail(frame)
        if has_changed(self._looked_at, small):
            if not self._is_due(small):
                return []
            self._look(frame, small)
        elif not self._is_at_rest and is_due(self._time, self._look_time, REST_SECONDS):
            self._is_at_rest = True
            self._survey(frame, small, np.zeros(small.shape[:2], bool))
            for thing in self._things:
                thing.rest()

        events = self._scene.update(self._time, is_explained=self._is_scene_explained)
        for spot in self._spots:
            events += spot.thing.update(self._time, is_explained=self._is_named_anew)
        self._spots = [spot for spot in self._spots if not spot.is_gone or spot.thing.track.shown]
        if self._is_at_rest and not self._spots:
            self._bare_label = self._scene.label
        return self._once_a_name(events)

    def look_again(self) -> None:
        for thing in self._things:
            thing.reconsider()

    def finish(self) -> list[Event]:
        return self._once_a_name([event for thing in self._things for event in thing.track.end(self._time)])

    @property
    def _things(self) -> list[Thing]:
        return [self._scene, *(spot.thing for spot in self._spots)]

    @property
    def _is_named_anew(self) -> bool:
        """The whole picture got its name from what was put down, so that is not unknown."""
        return self._has_own_name and self._scene.label != self._bare_label

    @property
    def _has_own_name(self) -> bool:
        return self._scene.label not in {None, *(spot.thing.label for spot in self._spots)}

    @property
    def _is_scene_explained(self) -> bool:
        """All that is new in the picture is the things that were put down."""
        return bool(self._spots and self._backdrop and self._backdrop.is_bare and not self._scene.is_held)

    def _is_due(self, small: np.ndarray) -> bool:
        is_urgent = self._scene.track.is_in_doubt or self._looked_at is None or is_cut(self._looked_at, small)
        return is_due(self._time, self._look_time, NAMING_SECONDS if is_urgent else LOOK_SECONDS)

    def _look(self, frame: Frame, small: np.ndarray) -> None:
        moving = changes(small if self._looked_at is None else self._looked_at, small)
        self._looked_at, self._look_time, self._is_at_rest = small, self._time, False
        if is_blank(small):
            self._scene.see_nothing()
        else:
            self._scene.look(frame)
        self._survey(frame, small, moving)

    def _survey(self, frame: Frame, small: np.ndarray, moving: np.ndarray) -> None:
        for spot in self._spots:
            if spot.mask.shape != moving.shape:
                spot.is_gone = True
            elif not moving[spot.mask].any():  # or else something may just be passing in front of it
                spot.is_gone |= changes(spot.small, small)[spot.mask].mean() > UNTOUCHED
        known = [spot.mask for spot in self._spots if not spot.is_gone]
        arrivals = self._backdrop.arrivals(small, moving, known) if self._backdrop else None
        for spot in self._spots:
            spot.is_gone |= arrivals is None
            if spot.is_gone:
                spot.thing.see_nothing()
        if arrivals is None:
            self._backdrop = Backdrop(small)
        elif not self._scene.is_held:
            for mask in arrivals[: MOST_SPOTS - len(known)]:
                self._spots.append(spot := _Spot(Thing(self._sight, self._keeper), mask, small))
                spot.thing.look(frame, box_around(mask, frame.size))

    def _once_a_name(self, events: list[Event]) -> list[Event]:
        """A name appears when the first place takes it, and leaves when the last gives it up."""
        in_view, news = {thing.label for thing in self._things}, []
        for event in events:
            if event.type == "appeared" and event.label not in self._named:
                self._named.add(event.label)
            elif event.type == "left" and event.label in self._named - in_view:
                self._named.remove(event.label)
            elif event.type != "unknown":
                continue
            news.append(event)
        return news
