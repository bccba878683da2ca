"""Finds the thing that a person holds up, so that it is learned and not the person or the room."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal, NamedTuple

import numpy as np

from ostensive.errors import InputError
from ostensive.media.frames import Box, Frame, Picture, resize
from ostensive.perception.depth import Depth, nearest_box, read_depth, relief
from ostensive.perception.encoder import Encoder
from ostensive.perception.faces import FaceEncoder
from ostensive.perception.held_boxes import best_box, box_at
from ostensive.perception.held_person import Person, person_in
from ostensive.perception.network import Network
from ostensive.perception.pixels import PATCH

FoundBy = Literal["box", "depth", "hand", "face", "arm", "whole"]

_GRID_SIDE = 18.8
# Anything smaller is a crop already.
_LEAST_SCENE_SIDE = 200
_KEPT_SIDE = 720
_MOST_FRAMES = 6
_GLANCE_SECONDS = 0.3
# Scores from which a box is used if the speaker says that something is shown; used anyway; beyond doubt.
_POSSIBLE, _LIKELY, _CERTAIN = -3.0, 0.5, 2.5
_MOVED = 20
_STILL_CAMERA = 0.4


@dataclass(frozen=True)
class Held:
    crops: list[Picture]
    box: Box | None
    """In the pixels of the scene; of a clip, the clearest frame's. None is the whole picture."""
    found_by: FoundBy
    relief: np.ndarray | None = None
    """The region's shape, when there is a depth image."""
    otherwise: "Held | None" = None
    """When it is in doubt whether anything is held: the other reading, the region or the whole picture."""
    is_likely: bool = True
    """False for a faint region that is used only because something was said to be shown."""


class _Sighting(NamedTuple):
    picture: Picture
    person: Person
    is_faint: bool = False
    """The face may be none."""


class HeldObjectFinder:
    """Close-ups, and scenes with no face or arm in them, stay whole and cost no extra pass of the network."""

    def __init__(self, objects: Encoder, network: Network, faces: FaceEncoder) -> None:
        self._objects, self._network, self._faces = objects, network, faces

    def find(
        self,
        frames: Iterable[Frame],
        box: Box | None = None,
        depth: Depth | None = None,
        hand: Sequence[float] | None = None,
        *,
        is_shown: bool = False,
    ) -> Held:
        """A box always wins, then depth. Depth belongs to the first frame; `hand` is a pixel (x, y).

        `is_shown` says that something is known to be held up, so that a fainter box will do.
        """
        frames = iter(frames)
        first = next(frames)
        frames = chain([first], frames)
        point = None if hand is None else _point(hand, first.size)
        distances = None if depth is None else read_depth(depth, first.size)
        if box:
            held = Held(self._objects.crops(frames, box), box, "box")
        elif distances is not None and (nearest := nearest_box(distances, first.size, point)):
            held = Held(self._objects.crops([first], nearest), nearest, "depth")
        else:
            held = self._search(frames, first.size, point, is_shown)
        return held if distances is None else replace(held, relief=relief(distances, held.box, first.size))

    def _search(
        self, frames: Iterable[Frame], size: tuple[int, int], hand: tuple[float, float] | None, is_shown: bool
    ) -> Held:
        sightings: list[_Sighting] = []
        whole = Held(self._objects.crops(self._watching(frames, hand, is_shown, sightings)), None, "whole")
        if not sightings:
            return whole
        found = [
            self._locate(each, motion) for each, motion in zip(sightings, _motion(sightings), strict=True)
        ]
        scores = [score for score, _ in found]
        score, clearest = np.median(scores), int(np.argmax(scores))
        if score < _POSSIBLE:
            return whole
        parts = [
            Frame.of(box_at(shares, picture.shape[1::-1]).cut(picture))
            for (picture, *_), (its_score, shares) in zip(sightings, found, strict=True)
            if its_score >= min(score, _LIKELY)
        ]
        part = Held(
            self._objects.crops(parts),
            box_at(found[clearest][1], size),
            sightings[clearest].person.found_by,
            is_likely=bool(score >= _LIKELY),
        )
        if score >= _CERTAIN:
            return part
        return (
            replace(part, otherwise=whole) if is_shown or part.is_likely else replace(whole, otherwise=part)
        )

    def _locate(self, sighting: _Sighting, motion: np.ndarray) -> tuple[float, np.ndarray]:
        """The best box's score, and its edges as shares of the picture."""
        patches = scene_patches(self._network, sighting.picture)
        rows, columns = patches.shape[:2]
        holder = sighting.person.on_grid(rows, columns)
        edges, score = best_box(patches, holder, resize(motion, columns, rows))
        if sighting.is_faint and score < _LIKELY:
            score = -np.inf
        if sighting.person.found_by == "arm":
            # A thin or small thing fills no box of patches, but it is surely at the arm's end.
            around = np.tile((holder.x, holder.y), 2) + 0.8 * holder.size * np.array([-1, -1, 1, 1])
            edges = np.append(np.minimum(edges, around)[:2], np.maximum(edges, around)[2:])
        least = {"face": -np.inf, "arm": _LIKELY, "hand": _CERTAIN}[sighting.person.found_by]
        return max(score, least), edges / (columns, rows, columns, rows)

    def _watching(
        self,
        frames: Iterable[Frame],
        hand: tuple[float, float] | None,
        is_shown: bool,
        sightings: list[_Sighting],
    ) -> Iterator[Frame]:
        """Passes the frames on, and leaves in `sightings` a few, evenly spread, if most show a person."""
        stride = 1
        looked_at: list[_Sighting | None] = []
        last_time, turn = -np.inf, 0
        for frame in frames:
            yield frame
            if frame.time is not None and 0 <= frame.time - last_time < _GLANCE_SECONDS:
                continue
            last_time, turn = frame.time or 0.0, turn + 1
            if (turn - 1) % stride == 0:
                looked_at.append(self._sighting(frame, hand, is_shown))
            if len(looked_at) > _MOST_FRAMES:
                looked_at, stride = looked_at[::2], 2 * stride
        if 2 * looked_at.count(None) <= len(looked_at):
            sightings += filter(None, looked_at)

    def _sighting(self, frame: Frame, hand: tuple[float, float] | None, is_shown: bool) -> _Sighting | None:
        if hand is None and (min(frame.size) < _LEAST_SCENE_SIDE or max(frame.size) > 4 * min(frame.size)):
            return None
        person = person_in(frame, self._faces.positions(frame), hand)
        is_faint = person is None and is_shown
        if is_faint:
            person = person_in(frame, self._faces.positions(frame, surely=False))
        return person and _Sighting(frame.reduced(_KEPT_SIDE).copy(), person, is_faint)


def scene_patches(network: Network, picture: Picture) -> np.ndarray:
    stretch = np.clip(picture.shape[1] / picture.shape[0], 0.25, 4) ** 0.5
    columns, rows = round(_GRID_SIDE * stretch), round(_GRID_SIDE / stretch)
    return network.patches(picture, columns * PATCH, rows * PATCH)


def _motion(sightings: Sequence[_Sighting]) -> list[np.ndarray]:
    """Where each picture differs from most of the others. Nowhere, if the camera itself moves."""
    small = np.array([resize(picture, 64, 64) for picture, *_ in sightings], np.float32).reshape(
        -1, 64, 64, 3
    )
    if len(small) < 3:
        return [np.zeros((64, 64), np.float32)] * len(small)
    moved = np.abs(small - np.median(small, axis=0)).max(axis=3) > _MOVED
    return [(each & (each.mean() < _STILL_CAMERA)).astype(np.float32) for each in moved]


def _point(hand: Sequence[float], size: tuple[int, int]) -> tuple[float, float]:
    try:
        x, y = map(float, hand)
    except (TypeError, ValueError):
        raise InputError(f"a hand's position is two numbers, x and y, not {hand!r}") from None
    if not (0 <= x < size[0] and 0 <= y < size[1]):
        raise InputError(f"the hand at ({x:g}, {y:g}) is outside the {size[0]}x{size[1]} scene")
    return x, y
