"""What the agent and the lab ask of anything that turns a look into vectors."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from ostensive.media.frames import Box, Frame, Picture
from ostensive.vectors import Vectors, View


class Encoder(Protocol):
    """Two steps, because the store keeps the crops and must be able to encode them again."""

    @property
    def fingerprint(self) -> str:
        """Changes whenever the same crops would give other vectors."""

    @property
    def views(self) -> Sequence[View]: ...

    def crops(self, frames: Iterable[Frame], box: Box | None = None) -> list[Picture]:
        """The few small pictures that are kept of one look, taken in bounded memory."""

    def encode(self, crops: Sequence[Picture]) -> Vectors:
        """One or more vectors that describe the look."""
