"""dlib's face ResNet (King, 2017) as an ONNX graph, which runs ten times as fast as dlib's own wheels.

The graph takes `chips` (faces, 3, 150, 150; RGB from 0 to 255) and gives `vectors` (faces, 128).
"""

import io
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx

from ostensive.errors import ModelError
from ostensive.perception.dinov2 import Graph

_MEAN_PIXEL = np.array([122.782, 117.001, 104.298])
# Channels, side, and how many blocks follow the one that leads to that side.
_STAGES = (32, 35, 3), (64, 17, 3), (128, 8, 2), (256, 4, 2), (256, 2, 0)


def assemble(weights: Path, target: Path) -> None:
    try:
        onnx.save(_model(_parameters(weights.read_bytes())), target)
    except (StopIteration, IndexError, ValueError) as error:
        raise ModelError(f"{weights} is not dlib's face recognition model") from error


def _model(parameters: Iterator[np.ndarray]) -> onnx.ModelProto:
    op = Graph("float32")

    def convolve(value: str, channels: int, side: int = 3, stride: int = 1) -> str:
        """With the affine layer after it folded in."""
        kernel, bias = np.split(next(parameters), [-channels])
        gain, shift = next(parameters).reshape(2, channels)
        kernel = kernel.reshape(channels, -1, side, side) * gain[:, None, None, None]
        pads = [int(stride == 1)] * 4
        return op("Conv", value, kernel, bias * gain + shift, strides=[stride] * 2, pads=pads)

    def branch(value: str, channels: int, stride: int = 1) -> str:
        return convolve(op("Relu", convolve(value, channels, stride=stride)), channels)

    def grown(value: str, channels: int, side: int) -> str:
        """dlib adds tensors of different sizes as if they ended in zeros."""
        return op("Pad", value, np.array([0, 0, 0, 0, 0, channels, side, side]))

    value = op("Div", op("Sub", "chips", _MEAN_PIXEL[:, None, None]), np.array(256.0))
    value = op("Relu", convolve(value, 32, side=7, stride=2))
    value = op("MaxPool", value, kernel_shape=[3, 3], strides=[2, 2])
    last_channels, last_side, _ = _STAGES[0]
    for channels, side, blocks in _STAGES:
        if side != last_side:
            pooled = op("AveragePool", value, kernel_shape=[2, 2], strides=[2, 2])
            change = grown(branch(value, channels, stride=2), 0, side - (last_side - 1) // 2)
            value = op("Relu", op("Add", change, grown(pooled, channels - last_channels, 0)))
        for _ in range(blocks):
            value = op("Relu", op("Add", branch(value, channels), value))
        last_channels, last_side = channels, side
    value = op("Flatten", op("GlobalAveragePool", value))
    return op.model({"chips": 4}, [op("MatMul", value, next(parameters).reshape(256, 128), name="vectors")])


def _parameters(saved: bytes) -> Iterator[np.ndarray]:
    """Those of each layer that has any, in order. A layer is saved as its name, then a tensor's shape and floats."""
    stream = io.BytesIO(saved)
    for layer in re.finditer(rb"\x01\x05con_4|\x01\x07affine_|\x01\x04fc_2", saved):
        stream.seek(layer.end())
        # The last layer first states its outputs and inputs. Every tensor starts with a version.
        numbers = [_integer(stream) for _ in range(7 if layer[0].endswith(b"fc_2") else 5)]
        yield np.frombuffer(saved, "<f4", int(np.prod(numbers[-4:])), stream.tell())


def _integer(stream: io.BytesIO) -> int:
    return int.from_bytes(stream.read(stream.read(1)[0]), "little")
