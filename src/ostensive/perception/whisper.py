"""Builds the CTranslate2 form of a Whisper model from its publisher's safetensors, without PyTorch."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np

from ostensive.errors import ModelError
from ostensive.perception.hub import built, cause, model_file

_BUILD_VERSION = 1


def converted(model: str | Path) -> Path:
    """The folder that faster-whisper loads. A folder that is in that form already is used as it is."""
    folder = Path(model).expanduser()
    if (folder / "model.bin").is_file():
        # Without this file, faster-whisper would fetch one from the hub.
        return model_file(folder, "tokenizer.json").parent
    identity = str(model)
    if folder.is_dir():
        identity = f"{folder.resolve()} {model_file(folder, 'model.safetensors').stat().st_mtime_ns}"
    digest = hashlib.sha256(identity.encode()).hexdigest()[:12]
    return built(f"whisper-{digest}-{_BUILD_VERSION}", lambda target: _convert(model, target))


def _convert(model: str | Path, target: Path) -> None:
    from ctranslate2.specs import WhisperSpec
    from safetensors import SafetensorError
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    tokenizer_file = model_file(model, "tokenizer.json")
    try:
        config = json.loads(model_file(model, "config.json").read_bytes())
        generation = json.loads(model_file(model, "generation_config.json").read_bytes())
        spec = WhisperSpec(
            config["encoder_layers"],
            config["encoder_attention_heads"],
            config["decoder_layers"],
            config["decoder_attention_heads"],
        )
        _fill(spec, load_file(model_file(model, "model.safetensors")))
        spec.config.suppress_ids = generation["suppress_tokens"]
        spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
        spec.config.alignment_heads = generation["alignment_heads"]
        spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    except (KeyError, ValueError, SafetensorError) as error:
        raise ModelError(f"{model} is not a Whisper model: {cause(error)}") from error

    tokenizer = Tokenizer.from_file(str(tokenizer_file))
    tokens = [tokenizer.id_to_token(number) for number in range(tokenizer.get_vocab_size())]
    timestamps = [f"<|{step * 0.02:.2f}|>" for step in range(config["vocab_size"] - len(tokens))]
    spec.register_vocabulary(tokens + timestamps)
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir()
    spec.save(str(target))
    shutil.copyfile(tokenizer_file, target / "tokenizer.json")
    (target / "preprocessor_config.json").write_text(json.dumps({"feature_size": config["num_mel_bins"]}))


def _fill(spec: Any, tensors: dict[str, np.ndarray]) -> None:
    def tensor(name: str) -> np.ndarray:
        return tensors[f"model.{name}"].astype(np.float32)

    def linear(layer: Any, *names: str) -> None:
        """Several names are fused into one layer. Whisper's key projections have no bias."""
        weights = [tensor(f"{name}.weight") for name in names]
        layer.weight = np.concatenate(weights)
        layer.bias = np.concatenate(
            [
                np.zeros(len(weight), np.float32) if name.endswith("k_proj") else tensor(f"{name}.bias")
                for name, weight in zip(names, weights, strict=True)
            ]
        )

    def norm(layer: Any, name: str) -> None:
        layer.gamma, layer.beta = tensor(f"{name}.weight"), tensor(f"{name}.bias")

    def attention(block: Any, name: str, *groups: tuple[str, ...]) -> None:
        for layer, group in zip(block.linear, groups, strict=True):
            linear(layer, *(f"{name}.{part}_proj" for part in group))
        norm(block.layer_norm, f"{name}_layer_norm")

    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = tensor("decoder.embed_tokens.weight")
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = tensor(f"{side}.embed_positions.weight")
        norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            name = f"{side}.layers.{number}"
            attention(layer.self_attention, f"{name}.self_attn", ("q", "k", "v"), ("out",))
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", ("q",), ("k", "v"), ("out",))
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
