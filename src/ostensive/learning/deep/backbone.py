"""A pretrained timm network that takes pictures as rows of bytes."""

from math import isqrt
from typing import Any

import torch
from torch import nn

from ostensive.errors import InputError, ModelError, missing_extra


def torch_device(name: str) -> torch.device:
    try:
        device = torch.device(name)
    except RuntimeError:
        raise InputError(f"{name!r} is not a device: choose cpu or cuda") from None
    if device.type not in ("cpu", "cuda"):
        raise InputError(f"{name!r} is not supported: choose cpu or cuda")
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        raise ModelError(f"PyTorch finds no CUDA device {name!r} on this machine")
    return device


class Backbone(nn.Module):
    """Maps square RGB pictures, each flattened to one row of values from 0 to 255, to pooled features."""

    def __init__(self, name: str, side: int | None = None) -> None:
        """`name` is a timm model such as "resnet18.a1_in1k". `side` defaults to its training size."""
        super().__init__()
        try:
            import timm
        except ImportError:
            raise missing_extra("A timm backbone", "deep") from None

        name = name.removeprefix("timm/")
        try:
            record = timm.get_pretrained_cfg(name)
            # Transformers have to be built for their input size.
            sized: dict[str, Any] = {"img_size": side} if side and record and record.fixed_input_size else {}
            self.network = timm.create_model(name, pretrained=True, num_classes=0, **sized)
        except (OSError, RuntimeError) as error:
            cause = str(error).partition("\n")[0]
            raise ModelError(f"cannot load the timm model {name!r}: {cause}") from None
        settings = timm.data.resolve_model_data_config(self.network)
        self.side: int = side or settings["input_size"][-1]
        self.mean = nn.Buffer(255 * torch.tensor(settings["mean"]))
        self.deviation = nn.Buffer(255 * torch.tensor(settings["std"]))
        self.network.to(memory_format=torch.channels_last)
        self.eval()
        with torch.no_grad():
            self.width: int = self(torch.zeros(1, 3 * self.side**2)).shape[1]

    @classmethod
    def for_rows(cls, name: str, width: int) -> "Backbone":
        side = isqrt(width // 3)
        if 3 * side**2 != width:
            raise InputError(f"training {name} end to end needs square RGB pictures, not {width} numbers")
        return cls(name, side)

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        pictures = (rows.reshape(-1, self.side, self.side, 3) - self.mean) / self.deviation
        return self.network(pictures.permute(0, 3, 1, 2))
