"""The encoder for objects: a pretrained network, colour and shape."""

from collections.abc import Iterable, Sequence

import numpy as np

from ostensive.media.frames import Box, Frame, Picture
from ostensive.perception import views
from ostensive.perception.keyframes import key_frames
from ostensive.perception.network import Network
from ostensive.vectors import Vectors, View

KEY_FRAMES = 12
CROP_SIDE = 224


class ObjectEncoder:
    def __init__(self, network: Network) -> None:
        self.network = network

    @property
    def fingerprint(self) -> str:
        return f"objects-0-{self.network.fingerprint}"

    @property
    def views(self) -> Sequence[View]:
        return (View("network", self.network.width), View("colour", views.COLOUR_WIDTH, 0.5), View("shape", views.SHAPE_WIDTH, 0.5))

    def crops(self, frames: Iterable[Frame], box: Box | None = None) -> list[Picture]:
        return key_frames(frames, box, KEY_FRAMES, CROP_SIDE)

    def encode(self, crops: Sequence[Picture]) -> Vectors:
        cheap = [np.concatenate([views.colour(crop), views.shape(crop)]) for crop in crops]
        return np.hstack([self.network.embed(crops, 224), cheap])
