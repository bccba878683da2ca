"""What the lab can describe pictures with: Ostensive's own views, a timm network, or the pixels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from PIL import Image

from ostensive.errors import missing_extra
from ostensive.lab.datasets import Dataset
from ostensive.lab.features import Features, encode_items
from ostensive.lab.grid import Progress, quiet
from ostensive.media.frames import Box, Frame, Picture
from ostensive.perception.encoder import Encoder
from ostensive.perception.runtime import thread_count
from ostensive.vectors import Vectors, View, unit

OWN_VIEWS = "views"
PIXELS = "pixels"


@dataclass(frozen=True)
class EncoderRecipe:
    """Makes an encoder, here or on a worker."""

    name: str = OWN_VIEWS
    """A timm model, "pixels", or "views" for the agent's object encoder."""
    side: int | None = None
    device: str = "cpu"

    def __call__(self) -> Encoder:
        if self.name == OWN_VIEWS:
            from ostensive.perception.network import Network
            from ostensive.perception.objects import ObjectEncoder

            return ObjectEncoder(Network(device=self.device))
        if self.name == PIXELS:
            return PixelEncoder(self.side or 64)
        return TimmEncoder(self.name, self.side, self.device)

    def encode(self, dataset: Dataset, cluster: str | None = None, progress: Progress = quiet) -> Features:
        # PyTorch spreads over the cores by itself.
        threads = thread_count() if self.name in (OWN_VIEWS, PIXELS) else 1
        return encode_items(
            dataset.items, self, row_per_crop=True, cluster=cluster, threads=threads, progress=progress
        )


class PixelEncoder:
    """A picture stretched to a square, as one row of bytes: the input for training end to end."""

    def __init__(self, side: int) -> None:
        self.side = side
        self.fingerprint = f"pixels-{side}"
        self.views = [View("pixels", 3 * side**2)]

    def crops(self, frames: Iterable[Frame], box: Box | None = None) -> list[Picture]:
        """The picture, or the first frame of a clip."""
        pictures = (box.cut(frame.pixels) if box else frame.pixels for frame in islice(frames, 1))
        size = self.side, self.side
        return [np.asarray(Image.fromarray(part).resize(size, Image.Resampling.BICUBIC)) for part in pictures]

    def encode(self, crops: Sequence[Picture]) -> Vectors:
        rows: np.ndarray = np.stack(crops).reshape(len(crops), -1)
        return rows


class TimmEncoder(PixelEncoder):
    """The pooled features of a frozen timm network, at unit length."""

    def __init__(self, name: str, side: int | None = None, device: str = "cpu") -> None:
        try:
            from ostensive.learning.deep.backbone import Backbone, torch_device
        except ModuleNotFoundError:
            raise missing_extra(f"The backbone {name!r}", "deep") from None

        self._device = torch_device(device)
        self._backbone = Backbone(name, side).to(self._device)
        super().__init__(self._backbone.side)
        self.fingerprint = f"timm-{name.removeprefix('timm/')}-{self.side}-{self._device.type}"
        self.views = [View("network", self._backbone.width)]

    def encode(self, crops: Sequence[Picture]) -> Vectors:
        import torch

        on_gpu = self._device.type == "cuda"
        rows = torch.from_numpy(super().encode(crops)).to(self._device)
        with torch.inference_mode(), torch.autocast("cuda", enabled=on_gpu):
            # On a CPU, small batches stay in its caches.
            features = torch.cat([self._backbone(batch) for batch in rows.split(256 if on_gpu else 16)])
        return unit(features.float().cpu().numpy())
