"""DINOv2 (Oquab et al., 2023) as an ONNX graph, assembled from the publisher's weights without PyTorch.

The graph takes `patches` (pictures, patches, 14 * 14 * 3 pixel values from 0 to 255) and their `positions`,
and gives `tokens` (pictures, 1 + patches, width) with the class token first.
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper
from safetensors import SafetensorError
from safetensors.numpy import load_file

from ostensive.errors import ModelError
from ostensive.perception.hub import cause, model_file
from ostensive.perception.pixels import MEAN, PATCH, SPREAD, Precision

RUNTIME = "com.microsoft"


def assemble(source: str | Path, precision: Precision, folder: Path) -> None:
    """Write `graph.onnx` and the table `positions.npy` into a new folder."""
    config_file, weights_file = model_file(source, "config.json"), model_file(source, "model.safetensors")
    try:
        config, weights = json.loads(config_file.read_bytes()), load_file(weights_file)
        if config["model_type"] != "dinov2" or config["use_swiglu_ffn"] or config["patch_size"] != PATCH:
            raise ModelError(
                f"{source} is not a small, base or large DINOv2; give other models as .onnx files"
            )
        model = _Dinov2(config, weights, precision).model()
    except (SafetensorError, ValueError, KeyError) as error:
        raise ModelError(f"the model {source} is damaged: {cause(error)}") from error
    table = weights["embeddings.position_embeddings"][0, 1:].astype(np.float32)
    side = round(len(table) ** 0.5)
    folder.mkdir()
    np.save(folder / "positions.npy", table.reshape(side, side, -1))
    onnx.save(model, folder / "graph.onnx")


def _quantised(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Steps in int8, and a scale for each output column.

    A CPU without VNNI adds the products of two neighbouring rows in 16 bits. Their steps therefore sum to
    at most 128, which cannot saturate, and costs far less precision than giving up a bit of each.
    """
    reach = np.abs(np.vstack([matrix, matrix[0::2] + matrix[1::2]])).max(axis=0)
    scale = np.maximum(reach, 1e-12) / 127
    return np.round(matrix / scale).astype(np.int8), scale


class Graph:
    """Collects nodes. An input is the name of a value, or an array, which becomes a constant."""

    def __init__(self, precision: Precision) -> None:
        self.precision = precision
        self.real = np.dtype(np.float16 if precision == "float16" else np.float32)
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def __call__(self, operator: str, *inputs: str | np.ndarray, name: str = "", **attributes: Any) -> str:
        return self.several(operator, [name or f"v{len(self.nodes)}"], *inputs, **attributes)[0]

    def several(
        self, operator: str, names: list[str], *inputs: str | np.ndarray, **attributes: Any
    ) -> list[str]:
        values = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self.nodes.append(helper.make_node(operator, values, names, **attributes))
        return names

    def _constant(self, array: np.ndarray) -> str:
        name = f"c{len(self.constants)}"
        self.constants.append(
            numpy_helper.from_array(array.astype(self.real) if array.dtype.kind == "f" else array, name)
        )
        return name

    def linear(self, value: str, matrix: np.ndarray, bias: np.ndarray) -> str:
        """`value @ matrix + bias`."""
        if self.precision != "int8":
            return self("Add", self("MatMul", value, matrix), bias)
        return self("DynamicQuantizeMatMul", value, *_quantised(matrix), "", bias, domain=RUNTIME)

    def model(self, inputs: Mapping[str, int], outputs: Sequence[str]) -> onnx.ModelProto:
        """`inputs` gives the rank of each. All that goes in and out is float32."""
        graph = helper.make_graph(
            self.nodes,
            "dinov2",
            [
                helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [None] * rank)
                for name, rank in inputs.items()
            ],
            [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs],
            self.constants,
        )
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid(RUNTIME, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)


class _Dinov2:
    def __init__(
        self, config: Mapping[str, Any], weights: Mapping[str, np.ndarray], precision: Precision
    ) -> None:
        self.config = config
        self.weights = {name: array.astype(np.float32, copy=False) for name, array in weights.items()}
        self.op = Graph(precision)

    def model(self) -> onnx.ModelProto:
        tokens = self._embed()
        for layer in range(self.config["num_hidden_layers"]):
            tokens = self._attend(tokens, f"encoder.layer.{layer}")
            tokens = self._feed_forward(tokens, f"encoder.layer.{layer}")
        self.op("Cast", self._norm(tokens, "layernorm"), to=onnx.TensorProto.FLOAT, name="tokens")
        return self.op.model({"patches": 3, "positions": 2}, ["tokens"])

    def _embed(self) -> str:
        op, weights = self.op, self.weights
        real = helper.np_dtype_to_tensor_dtype(op.real)
        # The publisher's normalisation of pixels is folded into the projection.
        kernel = (
            weights["embeddings.patch_embeddings.projection.weight"].transpose(2, 3, 1, 0) / SPREAD[:, None]
        )
        bias = weights["embeddings.patch_embeddings.projection.bias"] - (kernel * MEAN[:, None]).sum(
            axis=(0, 1, 2)
        )
        patches = op("MatMul", op("Cast", "patches", to=real), kernel.reshape(-1, len(bias)))
        patches = op("Add", op("Add", patches, bias), op("Cast", "positions", to=real))
        first = weights["embeddings.cls_token"] + weights["embeddings.position_embeddings"][:, :1]
        shape = op("Concat", op("Shape", "patches", end=1), np.array([1, 1]), axis=0)
        return op("Concat", op("Expand", first, shape), patches, axis=1)

    def _attend(self, tokens: str, layer: str) -> str:
        op = self.op
        parts = [self._dense(f"{layer}.attention.attention.{part}") for part in ("query", "key", "value")]
        matrix, bias = (np.concatenate(arrays, axis=-1) for arrays in zip(*parts, strict=True))
        joined = op.linear(self._norm(tokens, f"{layer}.norm1"), matrix, bias)
        split = op.several("Split", [f"{layer}.{part}" for part in "qkv"], joined, axis=2, num_outputs=3)
        mixed = op("MultiHeadAttention", *split, num_heads=self.config["num_attention_heads"], domain=RUNTIME)
        dense = self._dense(f"{layer}.attention.output.dense", scale=f"{layer}.layer_scale1")
        return op("Add", tokens, op.linear(mixed, *dense))

    def _feed_forward(self, tokens: str, layer: str) -> str:
        op = self.op
        hidden = op.linear(self._norm(tokens, f"{layer}.norm2"), *self._dense(f"{layer}.mlp.fc1"))
        dense = self._dense(f"{layer}.mlp.fc2", scale=f"{layer}.layer_scale2")
        return op("Add", tokens, op.linear(op("Gelu", hidden, domain=RUNTIME), *dense))

    def _norm(self, tokens: str, name: str) -> str:
        gain, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.op("LayerNormalization", tokens, gain, bias, epsilon=self.config["layer_norm_eps"])

    def _dense(self, name: str, scale: str | None = None) -> tuple[np.ndarray, np.ndarray]:
        gain = self.weights[f"{scale}.lambda1"] if scale else np.float32(1)
        return self.weights[f"{name}.weight"].T * gain, self.weights[f"{name}.bias"] * gain
