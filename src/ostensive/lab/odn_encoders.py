"""What `lab odn` describes clips with: the agent's action encoder, or a few frames' pixels."""

from collections.abc import Iterable, Sequence

import numpy as np

from ostensive.media.frames import Box, Frame, Picture, resize
from ostensive.perception.actions import ActionEncoder
from ostensive.perception.network import Network
from ostensive.perception.windows import window_crops
from ostensive.vectors import Vectors, View


def action_encoder() -> ActionEncoder:
    return ActionEncoder(Network())


class ClipPixels:
    """Evenly spaced frames, each stretched to a square, as one row of bytes: the input for training end to end."""

    FRAMES = 3

    def __init__(self, side: int) -> None:
        self.side = side
        self.fingerprint = f"clip-pixels-{self.FRAMES}-{side}"
        self.views = [View(f"frame {number + 1}", 3 * side**2) for number in range(self.FRAMES)]

    def crops(self, frames: Iterable[Frame], box: Box | None = None) -> list[Picture]:
        crops = window_crops(frames, box)
        step = len(crops) // self.FRAMES
        return [resize(crop, self.side, self.side) for crop in crops[step // 2 :: step]]

    def encode(self, crops: Sequence[Picture]) -> Vectors:
        row: np.ndarray = np.stack(crops).reshape(1, -1)
        return row
