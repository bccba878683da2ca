"""The encoder for objects: a pretrained network, colour and shape."""

from collections.abc import Iterable, Sequence

import numpy as np

from ostensive.media.frames import Box, Frame, Picture
from ostensive.perception.keyframes import key_frames
from ostensive.perception.network import Features, Network
from ostensive.perception.pixels import PATCH
from ostensive.perception.runtime import on_all_cores
from ostensive.perception.views import (
    COLOUR_WIDTH,
    SHAPE_WIDTH,
    centre_weights,
    colour_and_shape,
    is_blank,
    miniature,
)
from ostensive.vectors import Vectors, View, unit

KEY_FRAMES = 12
CROP_SIDE = 224
# The network sees the crop without this share at each edge, as a grid of so many patches a side.
MARGIN = 0.1
FEWEST_PATCHES, MOST_PATCHES = 6, 11
CROP_PIXELS_A_PATCH = 11
WIDEST_GRID = 2.0
CENTRE_SPREAD = 0.15


class ObjectEncoder:
    """One vector a crop. Every view leans towards the middle, where a thing that is shown usually is."""

    def __init__(self, network: Network) -> None:
        self.network = network

    @property
    def fingerprint(self) -> str:
        return f"objects-1-{self.network.fingerprint}"

    @property
    def views(self) -> Sequence[View]:
        return (
            View("network", self.network.width, 1.0, alike=0.58),
            View("colour", COLOUR_WIDTH, 0.7, alike=0.56),
            View("shape", SHAPE_WIDTH, 0.5, alike=0.15),
        )

    def crops(self, frames: Iterable[Frame], box: Box | None = None) -> list[Picture]:
        return key_frames(frames, box, KEY_FRAMES, CROP_SIDE)

    def encode(self, crops: Sequence[Picture]) -> Vectors:
        step = self.network.batch_size
        batches = on_all_cores(
            self._encode_batch, [crops[at : at + step] for at in range(0, len(crops), step)]
        )
        rows = [row for batch in batches for row in batch]
        return np.array(rows, np.float32).reshape(len(crops), sum(view.width for view in self.views))

    def _encode_batch(self, crops: Sequence[Picture]) -> list[Vectors]:
        found = self.network.features(
            [_middle(crop) for crop in crops], [_input_size(crop) for crop in crops]
        )
        return [_describe(crop, features) for crop, features in zip(crops, found, strict=True)]


def _middle(crop: Picture) -> Picture:
    down, across = (int(side * MARGIN) for side in crop.shape[:2])
    return crop[down : crop.shape[0] - down, across : crop.shape[1] - across]


def _input_size(crop: Picture) -> tuple[int, int]:
    """Keeps the crop's shape, and spends few patches on a small crop, which has no detail to fill more."""
    height, width = crop.shape[:2]
    patches = np.clip((width * height) ** 0.5 / CROP_PIXELS_A_PATCH, FEWEST_PATCHES, MOST_PATCHES)
    stretch = np.clip(width / height, 1 / WIDEST_GRID, WIDEST_GRID) ** 0.5
    return round(patches * stretch) * PATCH, round(patches / stretch) * PATCH


def _describe(crop: Picture, features: Features) -> Vectors:
    small = miniature(crop)
    # In a blank picture the network sees things, often the same as in a dim one. All blanks get one vector.
    seen = unit(np.ones_like(features.whole)) if is_blank(small) else _pooled(features)
    return np.concatenate([seen, colour_and_shape(small)])


def _pooled(features: Features) -> Vectors:
    """The class token knows what kind of thing it is; the middle patches know which one."""
    rows, columns, width = features.patches.shape
    middle = centre_weights(rows, columns, CENTRE_SPREAD) @ features.patches.reshape(-1, width)
    return unit(unit(features.whole) + unit(middle))
