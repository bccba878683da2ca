"""What the camera saw during a turn. Each kind of look is made when it is first asked for."""

import base64
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from ostensive.agent.senses import Look, Senses
from ostensive.errors import ModelError
from ostensive.media.frames import Frame, to_box
from ostensive.media.looks import Media, frames_of, name_of
from ostensive.media.pictures import read_picture
from ostensive.media.sources import Upload

if TYPE_CHECKING:
    from ostensive.perception.depth import Depth
    from ostensive.perception.held import Held

Memo = dict[str, Any]
"""Looks by kind, as JSON, for a later turn that may run in another process."""

_MOST_FACES = 4
_DARK = 16


class Scene(Protocol):
    def offers(self, kind: str) -> bool: ...

    def look(self, kind: str) -> Look:
        """The held object, the action, or the one face that the scene is of."""

    def shows_a_face(self) -> bool: ...

    def faces(self) -> list[Look]:
        """Each of the largest few faces. None at all if there is no face model."""

    def memo(self, kinds: Iterable[str]) -> Memo: ...


class LiveScene:
    def __init__(
        self,
        senses: Senses,
        media: Media,
        box: Sequence[float] | None = None,
        depth: "Depth | None" = None,
        hand: Sequence[float] | None = None,
    ) -> None:
        self._senses, self._media, self._depth, self._hand = senses, media, depth, hand
        self._box = None if box is None else to_box(box)
        self._looks: dict[str, Look] = {}
        # A file that cannot be read is an error even in a turn that has no need to look at it.
        self._opening = list(islice(frames_of(media), 2))

    def offers(self, kind: str) -> bool:
        return kind != "action" or len(self._opening) > 1

    def look(self, kind: str) -> Look:
        if kind not in self._looks:
            if kind == "object":
                look = self._senses.look_at_held(self._held)
            else:
                look = self._senses.look_at_frames(
                    self._frames(), kind, self._box if kind == "action" else None
                )
            look.source = name_of(self._media)
            self._looks[kind] = look
        return self._looks[kind]

    def shows_a_face(self) -> bool:
        return bool(self._senses.faces.positions(self._opening[0]))

    def faces(self) -> list[Look]:
        encoder, frame, source = self._senses.faces, self._opening[0], name_of(self._media)
        try:
            found = [(face.box, [encoder.align(frame, face)]) for face in encoder.find(frame)[:_MOST_FACES]]
            return [Look("face", crops, encoder.encode(crops), source, box) for box, crops in found]
        except ModelError:
            return []

    def memo(self, kinds: Iterable[str]) -> Memo:
        memo: Memo = {}
        for kind in filter(self.offers, kinds):
            if kind == "action" and kind not in self._looks:
                crops = self._senses.encoder(kind).crops(self._frames(), self._box)
                look = Look(kind, crops, np.zeros(0, np.float32))
            else:
                look = self.look(kind)
            relief = look.held.relief if look.held else None
            memo[kind] = {
                "jpegs": [base64.b64encode(jpeg).decode() for jpeg in self._senses.jpegs(look)],
                "box": look.box,
                "found_by": look.held and look.held.found_by,
                "relief": None if relief is None else relief.tobytes().hex(),
                "source": name_of(self._media),
            }
        return memo

    @cached_property
    def _held(self) -> "Held":
        return self._senses.finder.find(self._frames(), self._box, self._depth, self._hand, is_shown=True)

    def _frames(self) -> Iterable[Frame]:
        return self._opening if len(self._opening) == 1 else frames_of(self._media)


class RecalledScene:
    """What an earlier turn kept of its scene."""

    def __init__(self, senses: Senses, memo: Memo) -> None:
        self._senses, self._memo = senses, memo
        self._looks: dict[str, Look] = {}

    def offers(self, kind: str) -> bool:
        return kind in self._memo

    def look(self, kind: str) -> Look:
        if kind not in self._looks:
            kept = self._memo[kind]
            crops = [read_picture(Upload("a kept picture", base64.b64decode(each))) for each in kept["jpegs"]]
            box = kept["box"] and to_box(kept["box"])
            look = Look(kind, crops, self._senses.encoder(kind).encode(crops), kept["source"], box)
            if kind == "object":
                from ostensive.perception.depth import RELIEF_SIDE
                from ostensive.perception.held import Held

                relief = kept["relief"] and np.frombuffer(bytes.fromhex(kept["relief"]), np.uint8).reshape(
                    -1, RELIEF_SIDE
                )
                look.held = Held(crops, box, kept["found_by"], relief)
            self._looks[kind] = look
        return self._looks[kind]

    def shows_a_face(self) -> bool:
        return self.offers("face")

    def faces(self) -> list[Look]:
        return [self.look("face")] if self.offers("face") else []

    def memo(self, kinds: Iterable[str]) -> Memo:
        return {kind: self._memo[kind] for kind in kinds if self.offers(kind)}


def holds_something(scene: Scene) -> bool:
    held = scene.look("object").held if scene.offers("object") else None
    return bool(held and held.box and held.is_likely)


def shows_a_thing(scene: Scene) -> bool:
    """Held up, or in a picture of its own."""
    return scene.offers("object") and (not scene.shows_a_face() or holds_something(scene))


def is_dark(look: Look) -> bool:
    """As from a covered lens."""
    return all(np.quantile(crop, 0.999) < _DARK for crop in look.crops)
