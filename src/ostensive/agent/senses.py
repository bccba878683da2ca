"""From media to crops and vectors. It touches no memory, so it can run on any thread or cluster worker."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from ostensive.agent.results import KINDS
from ostensive.errors import InputError
from ostensive.media.frames import Box, Frame, Picture, to_box
from ostensive.media.looks import Media, frames_of, name_of, pieces_of
from ostensive.media.pictures import to_jpeg
from ostensive.media.sources import Upload, open_source
from ostensive.perception.encoder import Encoder
from ostensive.vectors import Vectors

if TYPE_CHECKING:
    from ostensive.perception.faces import FaceEncoder
    from ostensive.perception.held import Held, HeldObjectFinder
    from ostensive.perception.network import Network
    from ostensive.perception.speech import Transcriber


@dataclass
class Look:
    """One episode, encoded but not yet stored."""

    kind: str
    crops: Sequence[Picture]
    vectors: Vectors
    source: str = ""
    box: Box | None = None
    problems: list[str] = field(default_factory=list)
    held: "Held | None" = None
    """For an object: how its region was found."""
    jpegs: list[bytes] | None = None
    """The crops as they are stored, once `Senses.jpegs` has made them."""


@dataclass(frozen=True)
class Senses:
    """Which models to use. They load on first use, once a process."""

    model: str | None = None
    device: str = "cpu"
    face_models: str | None = None
    speech_model: str | None = None

    @property
    def network(self) -> "Network":
        return _network(self.model, self.device)

    @property
    def faces(self) -> "FaceEncoder":
        return _faces(self.face_models or os.environ.get("OSTENSIVE_FACE_MODELS"))

    @property
    def transcriber(self) -> "Transcriber":
        return _transcriber(self.speech_model or os.environ.get("OSTENSIVE_SPEECH_MODEL"))

    @property
    def finder(self) -> "HeldObjectFinder":
        from ostensive.perception.held import HeldObjectFinder

        return HeldObjectFinder(self.encoder("object"), self.network, self.faces)

    def encoder(self, kind: str) -> Encoder:
        return self.faces if check_kind(kind) == "face" else _encoder(kind, self.network)

    def look(self, media: Media, kind: str = "object", box: Sequence[float] | None = None) -> Look:
        """A broken file among several is passed over and named in the look's problems."""
        problems: list[str] = []
        frames = frames_of(media, lambda error: problems.append(str(error)))
        look = self.look_at_frames(frames, kind, None if box is None else to_box(box))
        look.source, look.problems = name_of(media), problems
        return look

    def look_at_frames(self, frames: Iterable[Frame], kind: str, box: Box | None) -> Look:
        if kind == "object":
            return self.look_at_held(self.finder.find(frames, box))
        encoder = self.encoder(kind)
        crops = encoder.crops(frames, box)
        return Look(kind, crops, encoder.encode(crops), box=box)

    def look_at_held(self, held: "Held") -> Look:
        return Look("object", held.crops, self.encoder("object").encode(held.crops), box=held.box, held=held)

    def jpegs(self, look: Look) -> list[bytes]:
        """The crops as they may be stored. Whoever holds a thing up has not asked to have their face kept."""
        if look.jpegs is None:
            crops = look.crops if look.kind == "face" else map(self.faces.hidden, look.crops)
            look.jpegs = list(map(to_jpeg, crops))
        return look.jpegs


def check_kind(kind: str) -> str:
    if kind not in KINDS:
        raise InputError(f"the kind is one of {', '.join(KINDS)}, not {kind!r}")
    return kind


def digest_of(media: Media, *details: object) -> str | None:
    """Identifies files by their contents, wherever they are moved. None unless all are readable files."""
    digest = hashlib.sha256(repr(details).encode())
    try:
        for piece in pieces_of(media):
            if not isinstance(piece, str | os.PathLike | Upload):
                return None
            with open_source(piece) as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())  # type: ignore[call-overload]
    except InputError:
        return None
    return digest.hexdigest()[:32]


@cache
def _network(model: str | None, device: str) -> "Network":
    from ostensive.perception.network import DEFAULT_MODEL, Network

    return Network(model or DEFAULT_MODEL, device)


@cache
def _faces(models: str | None) -> "FaceEncoder":
    from ostensive.perception.faces import FaceEncoder

    return FaceEncoder(models)


@cache
def _transcriber(model: str | None) -> "Transcriber":
    from ostensive.perception.speech import Transcriber

    return Transcriber(model)


@cache
def _encoder(kind: str, network: "Network") -> Encoder:
    if kind == "action":
        from ostensive.perception.actions import ActionEncoder

        return ActionEncoder(network)
    from ostensive.perception.objects import ObjectEncoder

    return ObjectEncoder(network)
